import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { afterAll, expect } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";

/** RFC 8291, written out so as to share no code with the sender. */
function decrypt(body, browser, auth) {
  const salt = body.subarray(0, 16);
  const sender = body.subarray(21, 86);
  const sealed = body.subarray(86);
  const derive = (secret, mix, info, length) => Buffer.from(hkdfSync("sha256", secret, mix, info, length));
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), browser.getPublicKey(), sender]);
  const material = derive(browser.computeSecret(sender), auth, info, 32);
  const [key, nonce] = [
    ["aes128gcm", 16],
    ["nonce", 12],
  ].map(([name, length]) => derive(material, salt, `Content-Encoding: ${name}\0`, length));
  const decipher = createDecipheriv("aes-128-gcm", key, nonce).setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

/** RFC 8292. Gives the key that signed. */
function checkVapid(authorization, audience) {
  const [, signed, claims, signature, publicKey] = /^vapid t=([^.]+\.([^.]+))\.(\S+), k=(\S+)$/.exec(authorization);
  const point = Buffer.from(publicKey, "base64url");
  const [x, y] = [1, 33].map((from) => point.toString("base64url", from, from + 32));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  expect(
    verify("sha256", Buffer.from(signed), { key, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url")),
  ).toBe(true);
  const { aud, exp } = JSON.parse(Buffer.from(claims, "base64url"));
  expect([aud, exp > Date.now() / 1000]).toEqual([audience, true]);
  return publicKey;
}

/** A push service on loopback. Each device answers with its `statuses` in turn, then 201; "hang" never answers. */
export async function startPushService() {
  const devices = [];
  const server = createServer(async (request, response) => {
    const device = devices[Number(request.url.slice(1))];
    device.received.push({ body: await buffer(request), headers: request.headers });
    const [status, headers, reason] = [device.statuses.shift() ?? 201].flat();
    if (status !== "hang") response.writeHead(status, { ...headers, Location: device.redirectsTo ?? "/" }).end(reason);
  });
  const origin = await listen(server);

  function newDevice(...statuses) {
    const browser = createECDH("prime256v1");
    const auth = randomBytes(16);
    const keys = { p256dh: browser.generateKeys("base64url"), auth: auth.toString("base64url") };
    const device = {
      statuses,
      received: [],
      subscription: { endpoint: `${origin}/${devices.length}`, expirationTime: null, keys },
      /** Those that came since it was last asked. */
      notices: () =>
        device.received.splice(0).map(({ body, headers }) => ({
          ...decrypt(body, browser, auth),
          signedBy: checkVapid(headers.authorization, origin),
        })),
    };
    devices.push(device);
    return device;
  }
  return { origin, newDevice, close: () => shutDown(server) };
}

/** For a whole test file. */
export async function usePushService() {
  const service = await startPushService();
  afterAll(service.close);
  return service;
}

export const subscribe = (api, path, token, body, headers) =>
  api.send("PUT", `${path}/subscription`, { body, token, headers });
