# mypy: allow-untyped-defs, allow-untyped-calls
"""A person at headless Chromium, on the site that `examples/play web` serves."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium.common.exceptions import TimeoutException
from selenium.webdriver import ActionChains, Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TASLINE_BUILD", ROOT / "build"))
PATIENCE_SECONDS = 90


def run_natively(game, *flags):
    """The frame and the hash that the native game ends on."""
    command = [f"{BUILD}/examples/tasline-{game}", "--headless", *map(str, flags)]
    return read_result(subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS))


def read_result(text):
    frame, digest = re.findall(r"frame=(\d+) hash=(\w+)", text)[-1]
    return int(frame), digest


def start_chromium(downloads):
    options = ChromeOptions()
    for flag in [
        "--headless",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-dev-shm-usage",
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
    ] + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)
    driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)}
    )
    driver.set_script_timeout(PATIENCE_SECONDS)
    return driver


class BrowserTest(unittest.TestCase):
    """Each test has a new browser, with nothing stored."""

    site: str

    @classmethod
    def setUpClass(cls):
        command = [str(ROOT / "examples" / "play"), "web", "0"]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(server.terminate)
        assert server.stdout
        cls.site = re.findall(r"http://\S+", server.stdout.readline())[0]

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.driver = start_chromium(self.folder)
        self.addCleanup(self.driver.quit)
        self.set_screen(1280, 832)

    def tearDown(self):
        self.assertEqual(self.driver.get_log("browser"), [])

    def set_screen(self, width, height, density=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def wait(self, condition):
        try:
            return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05).until(lambda _: condition())
        except TimeoutException:
            self.look("timeout")
            self.fail(f"gave up waiting, at: {self.driver.title}")

    def wait_for_title(self, pattern):
        return self.wait(lambda: re.search(pattern, self.driver.title))

    def wait_for_pictures(self):
        """Until all that was done before is on the screen."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def wait_for_frames(self, count):
        wanted = self.frame() + count
        self.wait(lambda: self.frame() >= wanted)

    def visit(self, game, flags=""):
        self.driver.get(f"{self.site}play.html?game={game}&{flags}")
        self.wait_for_title("frame")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def button(self, label):
        return self.driver.find_element(By.XPATH, f"//button[text()='{label}']")

    def frame(self):
        return int(self.wait_for_title(r"frame (\d+)")[1])

    def result(self):
        """The frame and the hash that a paused game shows."""
        self.wait_for_pictures()
        digest = self.wait(lambda: self.find("#hash").get_attribute("textContent"))
        return self.frame(), digest.removeprefix("hash ")

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def press(self, keys, holding=None):
        if holding:
            self.actions().key_down(holding).send_keys(keys).key_up(holding).perform()
        else:
            self.actions().send_keys(keys).perform()

    def on_page(self, x, y):
        """From a place on the canvas."""
        return {"x": x, "y": y + self.find("canvas").location["y"]}

    def click(self, x, y):
        actions = self.actions()
        actions.w3c_actions.pointer_action.move_to_location(**self.on_page(x, y)).click()
        actions.perform()

    def touch(self, *places):
        """Puts fingers on these places of the page, or with none, lifts them."""
        event = {"type": "touchStart" if places else "touchEnd", "touchPoints": list(places)}
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def open_movie(self, path):
        """WebDriver cannot work the system's dialog, so this stands in for it."""
        self.driver.execute_script(
            "window.asked = false; file.onclick = () => { asked = true; return false; }"
        )
        self.button("Open").click()
        self.wait(lambda: self.driver.execute_script("return asked"))
        self.find("#file").send_keys(str(path))

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            event = {"type": kind, "data": data, **self.on_page(400, 400)}
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)

    def downloaded(self, name):
        path = self.folder / name
        self.wait(lambda: path.exists() and path.stat().st_size > 0)
        return path

    def look(self, name):
        """Leaves a screenshot in the build's web folder."""
        self.driver.save_screenshot(str(BUILD / "web" / f"{name}.png"))
