import { expect, test } from "vitest";
import { findChromium, goHome, heading, inspect, openAs, press, sees, useBrowser } from "../support/browser.js";
import { TWO_PEOPLE } from "../support/client.js";
import { releaseTest } from "../support/depth.js";
import { usePushService } from "../support/push.js";

const service = await usePushService();
const { server, api, visitor } = await useBrowser(["--push-origin", service.origin], findChromium(true));

const OFFER = "Shall we tell you when it is your turn";

/** The browser's own sign-up would call its maker's push service, so it gives the mock's subscription instead. */
async function seatedWith(device, known) {
  const game = known ?? (await api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE }));
  const page = await visitor(null, { permissions: ["notifications"] });
  await page.context().addInitScript((json) => {
    const subscription = { options: {}, endpoint: json.endpoint, toJSON: () => json, unsubscribe: async () => true };
    PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => subscription;
  }, device.subscription);
  await page.goto(game.created.access[0].link);
  await heading(page, "Your turn, Ana");
  return { game, page };
}

test("a push reaches the service worker with the game's tab closed, and its link opens the seat", async () => {
  const device = service.newDevice();
  const { game, page } = await seatedWith(device);
  expect(await page.getByText(OFFER).count()).toBe(0);
  await press(page, "Take 1");
  await sees(page, OFFER);
  await inspect(page, "notifications-offer");
  await Promise.all([page.waitForResponse("**/subscription"), press(page, "Yes, tell me")]);

  const context = page.context();
  const blank = await context.newPage();
  const devtools = await context.newCDPSession(blank);
  const registered = new Promise((resolve) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first)),
  );
  await devtools.send("ServiceWorker.enable");
  await page.close();

  await game.act("moves", { take: 2 }, { seat: 1 });
  await expect.poll(() => device.received.length, { timeout: 10_000 }).toBe(1);
  const [{ signedBy: _, ...notice }] = device.notices();
  const { registrationId } = await registered;
  await devtools.send("ServiceWorker.deliverPushMessage", {
    origin: server.origin,
    registrationId,
    data: JSON.stringify(notice),
  });

  const [worker] = context.serviceWorkers();
  const shown = () =>
    worker.evaluate(async () =>
      (await registration.getNotifications()).map(({ title, body, data }) => ({ title, body, ...data })),
    );
  await expect.poll(shown, { timeout: 10_000 }).toEqual([{ ...notice, link: game.created.watchLink }]);

  // Only a person's tap may open a window, so the address that the worker asks for is opened from here.
  const opened = await worker.evaluate(async () => {
    const [notification] = await registration.getNotifications();
    const tap = Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} });
    return new Promise((resolve) => {
      clients.openWindow = resolve;
      dispatchEvent(tap);
    });
  });
  await blank.goto(opened);
  await heading(blank, "Your turn, Ana");
});

test("the offer is made once, and the switch turns notices on and off", async () => {
  const { game, page } = await seatedWith(service.newDevice());
  await press(page, "Take 1");
  await press(page, "No thanks");
  await game.act("moves", { take: 1 }, { seat: 1 });
  await page.reload();
  await press(page, "Take 1");
  await heading(page, "Bob's turn");
  expect(await page.getByText(OFFER).count()).toBe(0);
  for (const method of ["PUT", "DELETE"]) {
    const [response] = await Promise.all([page.waitForResponse("**/subscription*"), page.getByRole("switch").click()]);
    expect(`${response.request().method()} ${response.status()}`).toBe(`${method} 204`);
  }
  expect(await page.getByRole("switch").isChecked()).toBe(false);
});

test("where push cannot work, a line says why", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE });
  const page = await visitor(null, { hasTouch: true });
  await page.addInitScript(() => {
    delete window.PushManager;
    navigator.standalone = false;
  });
  await page.goto(game.created.access[0].link);
  await sees(page, "add this site to your Home Screen");
});

test("the browser reads the manifest, and its icons have the sizes that it gives", async () => {
  const page = await visitor();
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  const drawn = icons.filter(({ type }) => type === "image/png");
  expect(drawn.map(({ sizes }) => sizes)).toEqual(["192x192", "512x512"]);
  for (const { src, sizes } of drawn) {
    const png = await (await page.request.get(src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

async function turn(page, isOn) {
  await Promise.all([page.waitForResponse("**/subscription*"), page.getByRole("switch").click()]);
  await expect.poll(() => page.getByRole("switch").isChecked()).toBe(isOn);
}

test("where the browser cannot sign up, the switch is off, with the reason", async () => {
  const { page } = await seatedWith(service.newDevice());
  await page.evaluate(() => {
    PushManager.prototype.subscribe = () => Promise.reject(new DOMException("No service", "AbortError"));
  });
  for (const _ of [1, 2]) {
    await page.getByRole("switch").click();
    await sees(page, "could not sign up with its push service");
    expect(await page.getByRole("switch").isChecked()).toBe(false);
  }
});

test("turning notices on covers every running game, and turning them off silences only this device", async () => {
  const phone = service.newDevice();
  const laptop = service.newDevice();
  const { game, page } = await seatedWith(phone);
  const duel = await api.create("/v1/duels", { players: TWO_PEOPLE });
  await page.goto(duel.created.access[0].link);
  await Promise.all([page.waitForResponse(`**${game.path}/subscription`), turn(page, true)]);
  await turn((await seatedWith(laptop, game)).page, true);
  for (const seat of [0, 1]) await game.act("moves", { take: 1 }, { seat });
  await expect.poll(() => [phone.received.length, laptop.received.length]).toEqual([1, 1]);
  await Promise.all([page.waitForResponse(`**${game.path}/subscription?only=*`), turn(page, false)]);
  await game.act("resign", {}, { seat: 1 });
  await expect.poll(() => laptop.received.length).toBe(2);
  expect(phone.received.length).toBe(1);
});

test("notices follow who is playing, and the switch is still on after a loss of storage", async () => {
  const phone = service.newDevice();
  const { game, page } = await seatedWith(phone);
  await turn(page, true);
  const isSignUp = (response) => response.url().endsWith("/subscription") && response.request().method() === "PUT";
  await Promise.all([page.waitForResponse(isSignUp), openAs(page, game.created.access[1].link, "Bob")]);
  for (const seat of [0, 1, 0]) {
    await game.act("moves", { take: seat + 1 }, { seat });
    if (seat === 0)
      await expect.poll(() => phone.received.length).toBeGreaterThanOrEqual((await game.view()).version / 2);
  }
  expect(phone.notices().map(({ body }) => body.slice(0, 10))).toEqual(["Ana took 1", "Ana took 1"]);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect.poll(() => page.getByRole("switch").isChecked()).toBe(true);
});

releaseTest(
  "the switch covers the rematch of a game that had ended before it, and notices follow a change of language",
  async () => {
    const phone = service.newDevice();
    const { game: earlier, page } = await seatedWith(phone);
    await earlier.act("resign");
    await heading(page, "Bob wins");
    await page.getByRole("switch").waitFor();
    const game = await api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE });
    await page.goto(game.created.access[0].link);
    await Promise.all([page.waitForResponse(`**${earlier.path}/subscription`), turn(page, true)]);
    await goHome(page);
    await Promise.all([
      ...[earlier, game].map(({ path }) => page.waitForResponse(`**${path}/subscription`)),
      press(page, "Français"),
    ]);
    await page.close();

    await earlier.act("rematch", {}, { seat: 1 });
    await expect.poll(() => phone.received.length).toBe(1);
    expect(phone.notices()[0].body).toContain("revanche");
  },
);
