// The keyboard, in the keymap's names for keys.
const NAMES = {
    ',': 'Comma', '.': 'Period', ';': 'Semicolon', ' ': 'Space', Enter: 'Return', NumpadEnter: 'Return',
    BracketLeft: '[', BracketRight: ']', Minus: '-', Equal: '=', Slash: '/',
    ShiftLeft: 'Left Shift', ShiftRight: 'Right Shift',
};

const placeOf = event => NAMES[event.code] ?? event.code.replace(/^(Key|Digit|Arrow)/, '');
const isCharacter = key => [...key].length === 1;

function letterOf({key, code}) {
    if (['Shift', 'Control', 'Alt', 'AltGraph', 'Meta'].includes(key)) {
        return '';
    }
    // A page is told what Shift makes of a key, but a chord names the key itself.
    const plain = {'{': '[', '}': ']'}[key] ?? key;
    if (/^\p{L}$/u.test(key) && !/^\p{Script=Latin}$/u.test(key)) {
        return placeOf({code});
    }
    return NAMES[plain] ?? (isCharacter(plain) ? plain.toUpperCase() : plain.replace(/^Arrow/, ''));
}

// As in panels.h, and 4 for Alt.
export const modifiersOf = event => event.shiftKey | (event.ctrlKey || event.metaKey) << 1 | event.altKey << 2;

export function listenToKeys(player) {
    addEventListener('keydown', event => {
        const chord = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
        const typed = isCharacter(event.key) && !chord ? event.key : '';
        if (player.call('key_down', placeOf(event), letterOf(event), typed, modifiersOf(event), event.repeat)) {
            event.preventDefault();
        }
    });
    addEventListener('keyup', event => player.call('key_up', placeOf(event)));
    addEventListener('paste', event => player.call('type', event.clipboardData.getData('text').slice(0, 4096)));
}
