"""A game by link, a duel and the Noël grid, in two separate copies of Firefox or of WebKit."""

import glob
import json
import re
import shutil
import socket
import sys
import time
import urllib.request
from pathlib import Path

NAME, ORIGIN = sys.argv[1:3]
ENTER = "\ue007"


def open_firefox():
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # All but loopback goes to a closed port, so that the browser's own services reach nothing.
    prefs = {"network.proxy.type": 1, **{f"network.proxy.{kind}{part}": value for kind in ("http", "ssl") for part, value in (("", "127.0.0.1"), ("_port", 9))}}
    browser = Marionette(bin=shutil.which("firefox-esr"), port=port, headless=True, gecko_log="/dev/null", prefs=prefs, startup_timeout=180)
    browser.start_session()
    return browser, browser.navigate, lambda: browser.screenshot(format="binary"), lambda: browser.quit(in_app=False)


def open_webkit():
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    options = WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    browser = WebKitGTK(options, WebKitGTKService(shutil.which("WebKitWebDriver")))
    return browser, browser.get, browser.get_screenshot_as_png, browser.quit


class Person:
    def __init__(self):
        self.browser, self.go, self.picture, self.leave = {"firefox": open_firefox, "webkit": open_webkit}[NAME]()
        self.browser.set_window_rect(width=500, height=1000)

    def until(self, attempt, what):
        ends_at = time.monotonic() + 60
        while True:
            try:
                if found := attempt():
                    return found
                cause = None
            except Exception as error:  # Each driver has its own errors for what is not there yet.
                cause = error
            if time.monotonic() > ends_at:
                raise AssertionError(f"No {what} in: {self.text('body')}") from cause
            time.sleep(0.1)

    def find(self, xpath):
        return self.until(lambda: self.browser.find_element("xpath", xpath), xpath)

    def text(self, selector):
        return self.browser.execute_script(f"return document.querySelector({json.dumps(selector)}).textContent")

    def sees(self, pattern, selector="main"):
        return self.until(lambda: re.search(pattern, self.text(selector)), pattern)

    def press(self, name):
        xpath = f'//*[self::a or self::button][starts-with(normalize-space(), "{name}")][not(@aria-disabled="true")]'
        self.until(lambda: self.browser.find_element("xpath", xpath).click() or True, name)

    def field(self, label):
        return self.find(f'//input[@aria-label="{label}" or @id=//label[normalize-space()="{label}"]/@for or ancestor::label[starts-with(normalize-space(), "{label}")]]')

    def fill(self, label, text):
        self.field(label).clear()
        self.field(label).send_keys(text)

    def enter(self, digits):
        """Key by key into whatever has the focus, which the page moves from cell to cell."""
        self.find('//tr[@class="current"]//button[@type="submit"][not(@aria-disabled="true")]')
        before = self.text("h1")
        for key in digits + ENTER:
            self.browser.execute_script("return document.activeElement").send_keys(key)
        self.until(lambda: self.text("h1") != before, "next row")

    def show(self, name):
        assert self.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth"), f"{name} overflows"
        Path(".screenshots").mkdir(exist_ok=True)
        Path(f".screenshots/{NAME}-{name}.png").write_bytes(self.picture())


def start(host, link):
    host.go(ORIGIN)
    host.press(link)
    host.fill("Your name", "Ana")


def join(host, guest):
    guest.go(host.field("Invitation").get_property("value"))
    guest.fill("Your name", "Bob")
    guest.press("Join the game")


def marbles_by_link(ana, bob):
    start(ana, "Invite a friend")
    ana.fill("Marbles in the pile", "6")
    ana.press("Start")
    join(ana, bob)
    for player, take in ((ana, 1), (bob, 1), (ana, 3), (bob, 1)):
        player.sees("Your turn", "h1")
        player.press(f"Take {take}")
        player.until(lambda: "Your turn" not in player.text("h1"), "reply")
    for player in (ana, bob):
        player.sees("Ana wins", "h1")
    ana.show("marbles")


def solve(player):
    turns = []
    while "find the code" in player.text("h1"):
        request = urllib.request.Request(f"{ORIGIN}/v1/noel/solve", json.dumps({"turns": turns}).encode())
        guess = json.load(urllib.request.urlopen(request))["pending"]["guess"]
        player.enter(guess)
        small, large = (int(player.text(f"tbody tr:nth-child({len(turns) + 1}) td.{kind}")) for kind in ("small", "large"))
        turns.append({"guess": guess, "tooSmall": small, "tooLarge": large})
    return len(turns)


def duel(ana, bob):
    start(ana, "Challenge a friend")
    ana.press("Start")
    ana.sees("Guess 1", "h1")
    guesses = solve(ana)
    ana.press("Send the invitation")
    ana.sees(f"I found it in {guesses}")
    join(ana, bob)
    ana.until(lambda: "Bob" in ana.text("main"), "guest")
    ana.press("Back to my grid")
    bob.sees("Guess 1", "h1")
    assert solve(bob) == guesses
    for player in (ana, bob):
        player.sees("draw", "h1")
    bob.show("duel")
    bob.press("Rematch")
    ana.press("Go to the rematch")
    ana.sees("Guess 1", "h1")


def grid(ana, _):
    ana.go(ORIGIN)
    ana.press("Let it guess yours")
    ana.find('//input[@value="best"]')
    ana.press("Start")
    ana.sees("Is it", "h1")
    while asked := re.search(r"Is it (\d+)", ana.text("h1")):
        pairs = list(zip(asked[1], "04711"))
        ana.enter(f"{sum(a < b for a, b in pairs)}{sum(a > b for a, b in pairs)}")
    ana.sees("The code was 04711")
    ana.until(lambda: ana.find('//tbody/tr[2]//button[not(@aria-disabled="true")]').click() or True, "row")
    ana.sees("from its book.*Before this guess")
    ana.show("grid")


people = []
try:
    for _ in range(2):
        people.append(Person())
    for scene in (marbles_by_link, duel, grid):
        scene(*people)
        print(scene.__name__, "played")
finally:
    for person in people:
        person.leave()
