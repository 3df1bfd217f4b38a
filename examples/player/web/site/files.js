// The player reads and writes files in memory. This carries them to and from the browser.
const MOVIES = '/movies', JOURNALS = '/journals'; // the second as in page.h
const LARGEST_MOVIE = 256 << 20;
const STORE_MILLISECONDS = 500, LOCK_MILLISECONDS = 1500;

export function movieFiles(player, input) {
    const {FS} = player.module;
    FS.mkdir(MOVIES);
    FS.chdir(MOVIES);

    async function open(file) {
        try {
            if (file.size > LARGEST_MOVIE) {
                throw new Error(`a page takes at most ${LARGEST_MOVIE >> 20} MiB`);
            }
            const bytes = new Uint8Array(await file.arrayBuffer());
            // Unsaved work may yet be saved under the name that it has.
            let name = file.name;
            for (let number = 2; FS.analyzePath(name).exists; number++) {
                name = file.name.replace(/(\.[^.]*)?$/, `-${number}$1`);
            }
            FS.writeFile(name, bytes);
            player.call('open_file', name);
        } catch (error) {
            player.call('complain', `Cannot open ${file.name}: ${error.message}`);
        }
    }

    input.addEventListener('change', async () => {
        if (input.files.length > 0) {
            await open(input.files[0]);
            input.value = '';
        }
    });
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
        event.preventDefault();
        if (event.dataTransfer.files.length > 0) {
            open(event.dataTransfer.files[0]);
        }
    });
    return {
        choose: () => input.click(),
        download(path) {
            const href = URL.createObjectURL(new Blob([FS.readFile(path)]));
            Object.assign(document.createElement('a'), {href, download: path.split('/').pop()}).click();
            setTimeout(() => URL.revokeObjectURL(href), 60000);
        },
    };
}

// Each open tab of a game has a database to itself, since storing replaces all that is in one. The
// wait lets a page that is being reloaded give up its own.
async function claimDatabase(game) {
    for (let number = 1; ; number++) {
        const name = `/tasline-${game}-${number}`;
        const claimed = await new Promise((resolve, reject) => {
            const holdForGood = () => new Promise(() => resolve(true));
            const signal = AbortSignal.timeout(LOCK_MILLISECONDS);
            navigator.locks.request(name, {signal}, holdForGood)
                .catch(error => signal.aborted ? resolve(false) : reject(error));
        });
        if (claimed) {
            return name;
        }
    }
}

// Keeps the journals' folder in IndexedDB. Gives null where the browser allows no storage.
export async function keepJournals(player, game) {
    const {FS, IDBFS} = player.module;
    const synchronise = loading => new Promise((resolve, reject) => {
        FS.syncfs(loading, error => error ? reject(error) : resolve());
    });
    try {
        const folder = await claimDatabase(game);
        FS.mkdir(folder);
        FS.mount(IDBFS, {}, folder);
        FS.symlink(folder, JOURNALS);
        await synchronise(true);
    } catch (error) {
        console.warn('There is no autosave:', error);
        return null;
    }
    let latest = Promise.resolve(), failing = false;
    const store = () => latest = latest.then(() => synchronise(false)).then(() => failing = false, () => {
        if (!failing) {
            player.call('complain', 'The browser cannot keep the autosave, so download your work');
        }
        failing = true;
    });
    const storeOften = () => store().then(() => setTimeout(storeOften, STORE_MILLISECONDS));
    storeOften();
    document.addEventListener('visibilitychange', store);
    return {store};
}
