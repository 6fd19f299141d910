import { createServer } from "node:http";
import { CreateQueueCommand, GetQueueAttributesCommand, SQSClient } from "@aws-sdk/client-sqs";
import { buildApp } from "fauxqs";
import { afterAll } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { startStore } from "./app.js";
import { clientFor } from "./client.js";
import { startGateway } from "./gateway.js";
import { lambdaEnvironment } from "./lambda.js";
import { startProxy } from "./proxy.js";
import { entryOf, resource } from "./template.js";

export const OPERATOR_KEY = "the-operators-key";

async function load(idPrefix) {
  const { file, name } = entryOf(idPrefix);
  return (await import(file))[name];
}

async function startQueues() {
  const app = buildApp({ logger: false });
  const endpoint = await app.listen({ host: "127.0.0.1", port: 0 });
  const client = new SQSClient({
    endpoint,
    region: "us-east-1",
    credentials: { accessKeyId: "local", secretAccessKey: "local" },
  });
  const proxy = await startProxy(endpoint);
  const deadUrl = (await client.send(new CreateQueueCommand({ QueueName: "dead" }))).QueueUrl;
  const { Attributes } = await client.send(
    new GetQueueAttributesCommand({ QueueUrl: deadUrl, AttributeNames: ["QueueArn"] }),
  );
  const { maxReceiveCount } = resource("GamesBenchmarksShards", "AWS::SQS::Queue").RedrivePolicy;
  const RedrivePolicy = JSON.stringify({ deadLetterTargetArn: Attributes.QueueArn, maxReceiveCount });
  const url = (await client.send(new CreateQueueCommand({ QueueName: "shards", Attributes: { RedrivePolicy } })))
    .QueueUrl;
  const urgentUrl = (await client.send(new CreateQueueCommand({ QueueName: "notices" }))).QueueUrl;
  return {
    client,
    urgentUrl,
    url,
    deadUrl,
    proxy,
    close: () =>
      proxy
        .close()
        .then(() => client.destroy())
        .then(() => app.close()),
  };
}

/** The synthesised bundles, with the embedded table, fauxqs and a one-secret Secrets Manager around them. */
export async function useSynthesisedStack(environment = {}) {
  const [store, queues] = await Promise.all([startStore(), startQueues()]);
  const secrets = createServer((_, response) => response.end(JSON.stringify({ SecretString: OPERATOR_KEY })));
  Object.assign(process.env, lambdaEnvironment(store.proxy.endpoint), {
    AWS_ENDPOINT_URL_SQS: queues.proxy.endpoint,
    AWS_ENDPOINT_URL_SECRETS_MANAGER: await listen(secrets),
    ...environment,
    QUEUE_URL: queues.url,
    URGENT_QUEUE_URL: queues.urgentUrl,
    OPERATOR_KEY_ARN: "operator-key",
  });
  // The bundles log straight to the process's streams.
  const lines = [];
  for (const stream of [process.stdout, process.stderr]) stream.write = (text) => lines.push(String(text)) > 0;
  const gateway = await startGateway(await load("GamesApiHandler"));
  afterAll(() => Promise.all([gateway.close(), shutDown(secrets), queues.close(), store.close()]));
  const [sweeper, worker, deadLetterWorker] = await Promise.all([
    load("GamesTimersSweeper"),
    load("GamesBenchmarksWorker"),
    load("GamesBenchmarksDeadLetterWorker"),
  ]);
  return { api: clientFor(gateway.origin), store, queues, sweeper, worker, deadLetterWorker, lines };
}
