// Appended to a report: uses the page as a person would, and prints what it shows in return.

const /** @type {string[]} */ seen = [];

/**
 * @param {string} name
 * @param {*} value
 */
function see(name, value) {
    seen.push(`${name}=${String(value).replace(/\s+/g, ' ')}`);
}

/** @param {string} selector */
function seeText(selector) {
    const node = select(selector);
    see(selector, node.checkVisibility() ? node.innerText : 'hidden');
}

/**
 * @param {string} type
 * @param {string} figure
 * @param {number} share How far across the chart.
 */
function point(type, figure, share, more = {}) {
    const canvas = select(`${figure} canvas`), box = canvas.getBoundingClientRect();
    const clientX = box.left + MARGIN.left + share * (box.width - MARGIN.left - MARGIN.right);
    const Kind = type === 'wheel' ? WheelEvent : PointerEvent;
    canvas.dispatchEvent(
        new Kind(type, {clientX, clientY : box.top + 40, bubbles : true, ...more}));
}

/**
 * @param {number} from
 * @param {number} to
 */
function drag(from, to) {
    point('pointerdown', '#pauses', from);
    point('pointermove', '#pauses', to);
    point('pointerup', '#pauses', to);
}

/** @param {string} key */
function press(key) {
    select('#memory canvas').dispatchEvent(new KeyboardEvent('keydown', {key}));
}

/**
 * Where, in tenths of its width, a chart has coloured ink within a band of its height.
 * @param {string} figure
 * @param {number} top
 * @param {number} bottom
 */
function inkedTenths(figure, top, bottom) {
    const canvas = select(`${figure} canvas`), width = canvas.width - MARGIN.left - MARGIN.right;
    const {data} = canvas.getContext('2d').getImageData(MARGIN.left, top * canvas.height, width,
                                                        (bottom - top) * canvas.height);
    const tenths = new Set();
    for (let i = 0; i < data.length; i += 4) {
        const rgb = data.subarray(i, i + 3);
        if (data[i + 3] > 128 && Math.max(...rgb) - Math.min(...rgb) > 60)
            tenths.add(Math.floor(10 * (i / 4 % width) / width));
    }
    return [...tenths ].sort().join();
}

/** @param {string} colour As #rrggbb. */
function luminance(colour) {
    const linear = [ 1, 3, 5 ].map(i => (parseInt(colour.trim().substr(i, 2), 16) / 255) ** 2.2);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
}

function seeTheme() {
    const card = luminance(themeColour('card'));
    see('theme', card > 0.5 ? 'light' : 'dark');
    const faint =
        [ 'text', 'muted', 'blue', 'green', 'orange', 'purple', 'teal', 'olive', 'red' ].filter(
            name => {
                const ratio = (luminance(themeColour(name)) + 0.05) / (card + 0.05);
                return Math.max(ratio, 1 / ratio) < 4.5;
            });
    see('faint', faint.join() || 'none');
}

/** @param {function(): void} steps */
function visit(steps) {
    steps();
    see('requests', performance.getEntriesByType('resource').length);
    document.documentElement.textContent = `\n${seen.join('\n')}\n`;
}
