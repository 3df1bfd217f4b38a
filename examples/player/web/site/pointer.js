// The mouse, a pen or the first finger.
import {modifiersOf} from './keys.js';

// By a wheel event's deltaMode: pixels, lines or pages.
const NOTCH = [100, 3, 1];

export function listenToPointer(player, canvas) {
    const on = (type, handle) => canvas.addEventListener(type, event => event.isPrimary && handle(event));
    const move = event => player.call('pointer_move', event.offsetX / player.zoom, event.offsetY / player.zoom, true);
    on('pointermove', move);
    on('pointerdown', event => {
        if (event.button === 0 || event.button === 2) {
            canvas.setPointerCapture(event.pointerId);
            move(event);
            player.call('pointer_down', event.button / 2, modifiersOf(event));
        }
    });
    on('pointerup', () => player.call('pointer_up'));
    on('pointercancel', () => player.call('pointer_up'));
    on('pointerleave', () => player.call('pointer_move', 0, 0, false));
    canvas.addEventListener('contextmenu', event => event.preventDefault());
    canvas.addEventListener('wheel', event => {
        event.preventDefault();
        const notch = NOTCH[event.deltaMode];
        move(event);
        player.call('wheel', event.deltaX / notch, -event.deltaY / notch, modifiersOf(event));
    }, {passive: false});
}

// Each button follows its own finger, so that several can be held.
export function holdButton(button, hold) {
    button.addEventListener('pointerdown', event => {
        button.setPointerCapture(event.pointerId);
        hold(true);
    });
    button.addEventListener('lostpointercapture', () => hold(false));
    button.addEventListener('contextmenu', event => event.preventDefault());
}
