# mypy: allow-untyped-defs, allow-untyped-calls
import base64

from browser import ROOT, BrowserTest, read_result, run_natively
from selenium.webdriver import Keys

GAMES = ["chunkgrid", "floodfill", "gameshow", "polering", "roundabout"]
GOLDEN = ROOT / "tests" / "golden" / "games"

# Places on a canvas of 1280 by 800.
PLAY_BUTTON = (131, 742)
ROLL_CELL = (936, 196)
SHOW_START = (420, 500)

SHOW_CURTAIN_OPEN = 60  # the show takes no click before this frame

# The share of 8-pixel squares in which the canvas is plainly unlike a PNG.
UNLIKE_SHARE = """
const [png, done] = arguments;
const squares = async source => {
    const size = {resizeWidth: 160, resizeHeight: 100, resizeQuality: 'high'};
    const context = new OffscreenCanvas(160, 100).getContext('2d');
    context.drawImage(await createImageBitmap(source, size), 0, 0);
    return context.getImageData(0, 0, 160, 100).data;
};
fetch('data:image/png;base64,' + png).then(async response => {
    const theirs = await squares(await response.blob());
    const ours = await squares(document.getElementById('canvas'));
    done(ours.filter((value, i) => Math.abs(value - theirs[i]) > 32).length / (160 * 100 * 3));
});
"""

# Notes the loudest sample of each buffer that is sent to the speaker.
EAVESDROP = """
window.peaks = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
    peaks.push(Math.max(...this.buffer.getChannelData(0)));
    start.call(this, when);
};
"""

JOURNAL_WRITTEN_AT = """
const [name, done] = arguments;
indexedDB.open(name).onsuccess = ({target: {result: database}}) => {
    const files = database.transaction('FILE_DATA').objectStore('FILE_DATA');
    files.get(name + '/autosave-1.tasl').onsuccess = ({target: {result}}) => {
        database.close();
        done(result ? result.timestamp.getTime() : 0);
    };
};
"""


class Games(BrowserTest):
    def slow_down(self):
        """So that a game is not lost while a busy machine delivers the next press."""
        self.press("---")

    def pause(self):
        self.press("p")
        self.wait_for_title("paused")

    def check_download_replays(self, game):
        """Returns whether the person's input made a difference."""
        frame, digest = self.result()
        self.button("Download").click()
        movie = self.downloaded(f"{game}.tasl")
        self.assertEqual(run_natively(game, "--movie", movie, "--frames", frame), (frame, digest))
        return run_natively(game, "--seed", 7, "--frames", frame) != (frame, digest)

    def step_and_await_autosave(self, database):
        frame = self.frame()
        before = self.driver.execute_script("return Date.now()")
        self.press(".")
        self.wait_for_title(f"frame {frame + 1} ")
        self.wait(lambda: self.driver.execute_async_script(JOURNAL_WRITTEN_AT, database) >= before)
        return self.result()

    def recover(self):
        self.visit("polering")
        self.wait_for_title("asking")
        self.look("recovery")
        self.press(Keys.RETURN)
        self.wait_for_title(r"\* - .* frame (\d+) of \1 .*paused")
        return self.result()

    def test_each_golden_movie_opens_and_ends_on_its_native_hash(self):
        for game in GAMES:
            with self.subTest(game):
                pinned = read_result((GOLDEN / f"{game}.txt").read_text())
                self.driver.get(self.site)
                self.find(f"a[href$='game={game}']").click()
                self.wait_for_title("frame")
                self.open_movie(GOLDEN / f"{game}.tasl")
                self.wait_for_title(f"{game}.tasl")
                self.press(Keys.END)
                self.wait_for_title(f"frame {pinned[0]} of .*paused")
                self.assertEqual(self.result(), pinned)

    def test_each_game_played_in_the_browser_replays_natively(self):
        for game in GAMES:
            with self.subTest(game):
                self.visit(game, "seed=7")
                if game == "gameshow":
                    self.wait(lambda: self.frame() > SHOW_CURTAIN_OPEN)
                self.slow_down()
                self.wait_for_frames(2)
                if game == "gameshow":
                    self.click(*SHOW_START)
                else:
                    self.press(Keys.SPACE)
                    self.actions().key_down(Keys.UP).perform()
                self.wait_for_frames(4)
                self.actions().key_up(Keys.UP).perform()
                self.pause()
                self.assertTrue(self.check_download_replays(game))

    def test_each_game_looks_as_it_does_natively(self):
        for game in GAMES:
            with self.subTest(game):
                png = self.folder / f"{game}.png"
                native = run_natively(game, "--demo", "--frames", 600, "--screenshot", png)
                self.visit(game, "demo&frames=600")
                self.assertEqual(self.result(), native)
                self.look(game)
                encoded = base64.b64encode(png.read_bytes()).decode()
                share = self.driver.execute_async_script(UNLIKE_SHARE, encoded)
                self.assertLess(share, 0.005)

    def test_a_click_on_the_piano_roll_changes_the_past_and_undo_restores_it(self):
        self.visit("polering", "seed=7&frames=20")
        before = self.result()
        self.click(*ROLL_CELL)
        self.wait(lambda: self.result() != before)
        self.assertEqual(self.frame(), 20)
        self.assertTrue(self.check_download_replays("polering"))
        self.press("z", holding=Keys.CONTROL)
        self.wait(lambda: self.result() == before)

    def test_the_keyboard_rewinds_and_types(self):
        self.visit("polering", "demo&frames=600")
        self.actions().key_down(Keys.BACKSPACE).perform()
        self.wait(lambda: self.frame() < 595)
        self.actions().key_up(Keys.BACKSPACE).perform()
        self.press("g1234" + Keys.BACKSPACE + Keys.RETURN)
        self.wait_for_title("frame 123 .*paused")
        self.assertEqual(self.result(), run_natively("polering", "--demo", "--frames", 123))

    def test_fingers_work_the_panels_and_the_game(self):
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
        self.set_screen(1280, 888, density=2)
        self.visit("roundabout", "seed=7&frames=1")
        self.slow_down()
        self.touch(self.on_page(*PLAY_BUTTON))
        self.touch()
        self.wait_for_frames(2)
        corners = [self.button(label).location for label in "HFL"]
        self.touch(*({"x": corner["x"] + 9, "y": corner["y"] + 9} for corner in corners))
        self.wait_for_frames(4)
        self.touch()
        self.touch(self.on_page(*PLAY_BUTTON))
        self.touch()
        self.wait_for_title("paused")
        self.look("touch")
        self.assertTrue(self.check_download_replays("roundabout"))

    def test_sound_starts_with_the_first_press_and_can_be_turned_off(self):
        self.visit("gameshow")
        self.driver.execute_script(EAVESDROP)
        self.click(5, 5)
        self.wait(lambda: self.driver.execute_script("return Math.max(0, ...peaks) > 0.02"))
        self.button("Sound").click()
        silent = "return peaks.length > 60 && Math.max(...peaks.slice(-60)) < 0.001"
        self.wait(lambda: self.driver.execute_script(silent))

    def test_each_tab_recovers_its_own_unsaved_work(self):
        self.visit("polering", "demo&frames=300")
        first_tab = self.driver.current_window_handle
        first = self.step_and_await_autosave("/tasline-polering-1")
        self.driver.switch_to.new_window("tab")
        self.visit("polering", "demo&frames=200")
        second = self.step_and_await_autosave("/tasline-polering-2")
        self.assertEqual(self.recover(), second)
        self.driver.switch_to.window(first_tab)
        self.assertEqual(self.recover(), first)

    def test_work_that_is_saved_on_the_way_out_is_downloaded(self):
        self.visit("polering", "demo&frames=300")
        self.press(".")
        work = self.result()
        self.drop(GOLDEN / "polering.tasl")
        self.wait_for_title("asking")
        self.press(Keys.RETURN)
        self.wait_for_title("polering.tasl - .* of 3600")
        saved = self.downloaded("polering-2.tasl")
        self.assertEqual(run_natively("polering", "--movie", saved), work)

    def test_a_file_that_is_not_this_games_movie_loses_nothing(self):
        self.visit("polering", "demo&frames=300")
        before = self.result()
        cut = self.folder / "cut short é.tasl"
        cut.write_bytes((GOLDEN / "polering.tasl").read_bytes()[:40])
        for path in [cut, ROOT / "LICENSE", GOLDEN / "chunkgrid.tasl"]:
            self.open_movie(path)
            self.wait(lambda: not self.find("#file").get_attribute("value"))
            self.assertEqual(self.result(), before)
        self.look("refusal")

    def test_a_bad_address_is_explained(self):
        for query, words in [
            ("game=polering&seed=x", "--seed takes a whole number"),
            ("game=polering&headless", "a page takes only"),
            ("game=gameshow&start=nothing", "nothing"),
            ("game=chess", "“chess” is not here"),
        ]:
            self.driver.get(f"{self.site}play.html?{query}")
            self.wait_for_title("Stopped")
            self.assertIn(words, self.find("#notice").text)
        self.driver.get_log("browser")
