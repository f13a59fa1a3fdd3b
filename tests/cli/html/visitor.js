// Runs before each page that a test opens, and tells what a person would see there.

/** @type {Map<HTMLCanvasElement, Array<{text: string, left: number, right: number, y: number}>>} */
const canvasTexts = new Map();

{
    const pens = CanvasRenderingContext2D.prototype, {fillText, scale} = pens;
    // The page scales a canvas once, after it has cleared it.
    pens.scale = function(x, y) {
        canvasTexts.set(this.canvas, []);
        scale.call(this, x, y);
    };
    pens.fillText = function(text, left, y, room) {
        const right = left + Math.min(this.measureText(text).width, room ?? Infinity);
        canvasTexts.get(this.canvas).push({text, left, right, y});
        fillText.call(this, text, left, y, room);
    };
}

globalThis.visitor = {
    drawn() {
        return new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    },

    /** @param {string} selector */
    read(selector) {
        const node = select(selector);
        return node?.checkVisibility() ? node.innerText.replace(/\s+/g, ' ').trim() : 'hidden';
    },

    /** @param {string} selector Of a canvas, the box is what lies between its axes. */
    async box(selector) {
        await this.drawn();
        const node = select(selector),
              inset = node.tagName === 'CANVAS' ? MARGIN : {left : 0, right : 0};
        node.scrollIntoView({block : 'center'});
        await this.drawn();
        const {left, width, top, height} = node.getBoundingClientRect();
        return {
            left : left + inset.left,
            width : width - inset.left - inset.right,
            middle : top + height / 2
        };
    },

    /** @param {string} selector */
    isOnScreen(selector) {
        const {top, bottom} = select(selector).getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight && bottom > top;
    },

    /** @param {string} chart */
    labels(chart) {
        return canvasTexts.get(select(`${chart} canvas`)).map(({text}) => text).join('|');
    },

    /**
       The charts whose labels collide or leave the canvas, or are not two different ones across.
     */
    unreadableCharts() {
        const isUnreadable = (/** @type {HTMLCanvasElement} */ canvas) => {
            const texts = canvasTexts.get(canvas);
            const across = texts.filter(({y}) => y > canvas.clientHeight - MARGIN.bottom + 5);
            return across.length < 2 ||
                   new Set(across.map(({text}) => text)).size < across.length ||
                   texts.some(a => a.left < 0 || a.right > canvas.clientWidth + 0.5 ||
                                   texts.some(b => a !== b && a.left < b.right + 2 &&
                                                   b.left < a.right + 2 &&
                                                   Math.abs(a.y - b.y) < 11));
        };
        return [...document.querySelectorAll('.timeline canvas') ]
            .filter(canvas => canvas.checkVisibility() && isUnreadable(canvas))
            .map(canvas => this.labels(`#${canvas.closest('figure').id}`))
            .join(' and ');
    },

    /**
     * Where, in tenths of its width, a chart has a colour within a band of its height.
     * @param {string} chart
     * @param {string} colour
     */
    inkedTenths(chart, colour, top = 0, bottom = 1) {
        const canvas = select(`${chart} canvas`), width = plotWidth(canvas),
              wanted = this.channels(colour);
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const {data} = copy.getImageData(MARGIN.left, top * canvas.height, width,
                                         (bottom - top) * canvas.height);
        const tenths = new Set();
        for (let i = 0; i < data.length; i += 4)
            if (data[i + 3] > 128 &&
                wanted.every((value, channel) => Math.abs(data[i + channel] - value) < 16))
                tenths.add(Math.floor(10 * (i / 4 % width) / width));
        return [...tenths ].sort().join('');
    },

    /** @param {string} colour A colour of the style sheet. */
    channels(colour) {
        return [ 1, 3, 5 ].map(i => parseInt(themeColour(colour).trim().substr(i, 2), 16));
    },

    /** "light" or "dark", and the colours of text that stand out too little. */
    theme() {
        const luminance = (/** @type {string} */ colour) => {
            const [red, green, blue] = this.channels(colour).map(value => (value / 255) ** 2.2);
            return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
        };
        const card = luminance('card');
        const faint =
            [ 'text', 'muted', 'blue', 'green', 'orange', 'purple', 'teal', 'olive', 'red' ].filter(
                colour => Math.max(luminance(colour) / card, card / luminance(colour)) < 4.5);
        return [ card > 0.5 ? 'light' : 'dark', ...faint ].join();
    },
};
