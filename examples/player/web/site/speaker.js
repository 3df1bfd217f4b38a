// Plays a stream of samples, queued a little ahead of the speaker.
const LEAD_SECONDS = 0.09, LEAST_LEAD_SECONDS = 0.02;

export class Speaker {
    context = null;
    queuedUntil = 0; // in samples, so that each buffer starts exactly where the last one ends
    allowed = false;

    constructor() {
        // Browsers keep a page silent until it has been pressed.
        for (const type of ['keydown', 'mousedown', 'pointerup']) {
            addEventListener(type, () => {
                this.allowed = true;
                this.context?.resume();
            });
        }
    }

    room(sampleRate) {
        if (this.allowed) {
            this.context ??= new AudioContext({sampleRate});
        }
        if (this.context?.state !== 'running') {
            return 0;
        }
        const now = this.context.currentTime;
        if (this.queuedUntil < now * sampleRate) {
            this.queuedUntil = Math.ceil((now + LEAST_LEAD_SECONDS) * sampleRate);
        }
        return Math.max(0, Math.floor((now + LEAD_SECONDS) * sampleRate) - this.queuedUntil);
    }

    queue(samples) {
        const {sampleRate, destination} = this.context;
        const buffer = new AudioBuffer({length: samples.length, sampleRate});
        buffer.copyToChannel(samples, 0);
        const source = new AudioBufferSourceNode(this.context, {buffer});
        source.connect(destination);
        source.start(this.queuedUntil / sampleRate);
        this.queuedUntil += samples.length;
    }
}
