// Hands each browser_ call of the C side to the page's scripts, as an Emscripten library.
mergeInto(LibraryManager.library, {
    browser_begin: function (page) {
        Module['browser'].begin(page);
    },
    browser_keeps_journals: function () {
        return Module['browser'].keepsJournals;
    },
    browser_show_status: function (title, hash) {
        Module['browser'].showStatus(UTF8ToString(title), UTF8ToString(hash));
    },
    browser_add_button: function (entry, label, action, ofGame) {
        Module['browser'].addButton(entry, UTF8ToString(label), UTF8ToString(action), ofGame);
    },
    browser_choose_file: function () {
        Module['browser'].chooseFile();
    },
    browser_download: function (path) {
        Module['browser'].download(UTF8ToString(path));
    },
    browser_toggle_full_screen: function () {
        Module['browser'].toggleFullScreen();
    },
    browser_leave: function () {
        Module['browser'].leave();
    },
    browser_sound_room: function (rate) {
        return Module['browser'].speaker.room(rate);
    },
    browser_queue_sound: function (samples, count) {
        Module['browser'].speaker.queue(HEAPF32.subarray(samples >> 2, (samples >> 2) + count));
    },
});
