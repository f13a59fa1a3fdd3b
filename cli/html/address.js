// Keeps the view in the page's address, so that Back, reloading and a copied link all return to it.

/**
 * @typedef {{heap?: number, from?: number, to?: number, row?: number, log?: number,
 *            causes?: number}} Address
 *     `heap` and `row` count from 1, and the last two are 0 or 1. What is absent has its default.
 */

/** Browsers refuse a page that changes its address much more often than this. */
const ADDRESS_INTERVAL_MS = 350;

let /** @type {?Address} */ waitingAddress = null;
let addressTimer = 0;

/** @returns {Address} */
function readAddress() {
    waitingAddress = null;
    const pairs = [...new URLSearchParams(location.hash.slice(1)) ].map(
        ([ name, text ]) => [name, parseFloat(text)]);
    return Object.fromEntries(pairs.filter(pair => Number.isFinite(pair[1])));
}

/**
 * @param {'pushState'|'replaceState'} how
 * @param {Address} address
 */
function writeAddress(how, address) {
    const pairs = Object.entries(address).filter(pair => pair[1] !== undefined);
    try {
        history[how](null, '', `#${pairs.map(pair => pair.join('=')).join('&')}`);
    } catch (refusal) {
        // A page in a notebook's or a mail reader's frame has no address, and works without one.
    }
}

function flushAddress() {
    clearTimeout(addressTimer);
    addressTimer = 0;
    if (!waitingAddress)
        return;
    writeAddress('replaceState', waitingAddress);
    waitingAddress = null;
    addressTimer = setTimeout(flushAddress, ADDRESS_INTERVAL_MS);
}

/** @param {Address} address It takes the place of the present one. */
function replaceAddress(address) {
    waitingAddress = address;
    if (!addressTimer)
        flushAddress();
}

/** @param {Address} address Back returns from it to the present one. */
function pushAddress(address) {
    flushAddress();
    writeAddress('pushState', address);
}

// The address lags only while a gesture goes on.
for (const type of ['pointerup', 'click', 'keyup'])
    addEventListener(type, flushAddress);
