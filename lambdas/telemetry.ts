import { Metrics, MetricUnit } from "@aws-lambda-powertools/metrics";
import { type MetricName, SERVICE_NAME } from "../contract/metric-names.js";

/** Flat and plain on purpose: no body, header or state can be logged by accident. */
export type LogFields = Record<string, string | number | undefined>;

export interface Telemetry {
  log(level: "info" | "warn" | "error", message: string, fields: LogFields): void;
  count(metric: MetricName): void;
}

/** An error's kind, its origin and its chain of causes. Messages are left out, since a parser's message can quote what it parsed. */
export function describeError(error: unknown): LogFields {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = error.stack?.split("\n").filter((line) => /^\s+at /.test(line));
  const causes: string[] = [];
  for (let { cause } = error; cause instanceof Error && causes.length < 8; cause = cause.cause)
    causes.push(
      [cause.name, Reflect.get(cause, "code"), Reflect.get(cause, "$metadata")?.httpStatusCode]
        .filter(Boolean)
        .join(" "),
    );
  return { error: error.name, cause: causes.join(" < ") || undefined, stack: frames?.slice(0, 6).join("\n") };
}

const LEVELS = ["info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LEVELS)[number];

/** One JSON line an event. Metrics are lines too, in CloudWatch's embedded format, and only with a namespace. */
export function createTelemetry(logLevel: LogLevel, namespace?: string): Telemetry {
  return {
    log(level, message, fields) {
      if (LEVELS.indexOf(level) < LEVELS.indexOf(logLevel)) return;
      const line = {
        level: level.toUpperCase(),
        message,
        timestamp: new Date().toISOString(),
        service: SERVICE_NAME,
        ...fields,
      };
      process[level === "info" ? "stdout" : "stderr"].write(`${JSON.stringify(line)}\n`);
    },
    count(metric) {
      if (namespace)
        new Metrics({ namespace, serviceName: SERVICE_NAME, singleMetric: true }).addMetric(
          metric,
          MetricUnit.Count,
          1,
        );
    },
  };
}
