// Runs the game that the address names. Its other parameters are the game's flags, so
// play.html?game=gameshow&start=hoop&demo is tasline-gameshow --start=hoop --demo.
import {keepJournals, movieFiles} from './files.js';
import {listenToKeys} from './keys.js';
import {holdButton, listenToPointer} from './pointer.js';
import {Speaker} from './speaker.js';

// As in panels.h.
const USUAL_SIZE = [1280, 800], LEAST_SIZE = [800, 520];

const element = id => document.getElementById(id);
const canvas = element('canvas');

function fail(message) {
    document.title = 'Stopped';
    element('notice').textContent = message;
    element('notice').hidden = false;
}

// A point is a CSS pixel, unless the panels would not fit, or would be lost on a large screen.
function zoomToFit(width, height) {
    const fit = size => Math.min(width / size[0], height / size[1]);
    return Math.min(fit(LEAST_SIZE), Math.max(1, Math.floor(fit(USUAL_SIZE) * 2) / 2));
}

// The C side of the page: `call` runs one of the page_ functions of page.h.
class Player {
    address = 0;
    zoom = 1;
    stirred = true;
    shape = '';

    constructor(module) {
        this.module = module;
    }

    call(name, ...values) {
        if (!this.address) {
            return 0;
        }
        const types = values.map(value => typeof value === 'string' ? 'string' : 'number');
        this.stirred = name !== 'frame';
        return this.module.ccall(`page_${name}`, 'number', ['number', ...types], [this.address, ...values]);
    }

    measure() {
        const {clientWidth: width, clientHeight: height} = canvas;
        const shape = `${width} ${height} ${devicePixelRatio}`;
        if (shape !== this.shape && width > 0 && height > 0) {
            this.shape = shape;
            this.zoom = zoomToFit(width, height);
            canvas.width = Math.round(width * devicePixelRatio);
            canvas.height = Math.round(height * devicePixelRatio);
            this.call('resize', width / this.zoom, height / this.zoom);
        }
    }

    frame(milliseconds) {
        this.measure();
        this.call('frame', milliseconds / 1000, this.zoom * devicePixelRatio, this.stirred);
        requestAnimationFrame(next => this.frame(next));
    }
}

function show(node, property, text) {
    if (node[property] !== text) {
        node[property] = text;
    }
}

async function run() {
    const parameters = new URLSearchParams(location.search);
    const game = parameters.get('game') ?? 'gameshow';
    parameters.delete('game');
    const script = await import(`./tasline-${encodeURIComponent(game)}.js`).catch(() => {
        throw new Error(`The game “${game}” is not here, or could not be loaded.`);
    });
    let complaint = '';
    const module = await script.default({canvas, printErr: line => console.warn(complaint = line)});
    const player = new Player(module);
    const movies = movieFiles(player, element('file'));
    const journals = await keepJournals(player, game);

    module.browser = {
        speaker: new Speaker(),
        keepsJournals: journals !== null,
        chooseFile: movies.choose,
        download: movies.download,
        begin(address) {
            player.address = address;
        },
        showStatus(title, hash) {
            show(document, 'title', title);
            show(element('hash'), 'textContent', hash && `hash ${hash}`);
        },
        addButton(entry, label, action, ofGame) {
            const button = document.createElement('button');
            Object.assign(button, {textContent: label, title: action, tabIndex: -1});
            if (ofGame) {
                holdButton(button, down => player.call('button', entry, down));
            } else {
                button.addEventListener('click', () => {
                    button.blur();
                    player.call('button', entry, true);
                });
            }
            element(ofGame ? 'pad' : 'commands').append(button);
        },
        toggleFullScreen() {
            document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
        },
        async leave() {
            await journals?.store();
            location.assign('index.html');
        },
    };
    module.callMain([...parameters].map(([name, value]) => `--${name}${value && '='}${value}`));
    if (!player.address) {
        throw new Error(`The game cannot start: ${complaint}.`);
    }
    player.measure();
    listenToKeys(player);
    listenToPointer(player, canvas);
    addEventListener('blur', () => player.call('release_all'));
    addEventListener('error', event => fail(`The game has stopped: ${event.message}`));
    element('notice').hidden = true;
    requestAnimationFrame(now => player.frame(now));
}

run().catch(error => fail(error.message));
