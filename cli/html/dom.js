// Builds elements. A string only ever becomes a text node, so the log's text stays text.

/** @typedef {Node|string} Content */

/**
 * @param {string} selector
 * @returns {any}
 */
function select(selector) {
    return document.querySelector(selector);
}

/**
 * @param {string} name A tag and its classes, as in "p.small.muted".
 * @param {...Content} children
 */
function element(name, ...children) {
    const [tag, ...classes] = name.split('.'), node = document.createElement(tag);
    node.classList.add(...classes);
    node.append(...children);
    return node;
}

/**
 * @param {string} name
 * @param {Content} label
 * @param {function(): void} action
 */
function button(name, label, action) {
    return Object.assign(element(name, label), {type : 'button', onclick : action});
}

/**
 * Fills a part of the page, and hides it if there is nothing to show.
 * @param {string} selector
 * @param {Content[]} children
 */
function fill(selector, children) {
    select(selector).replaceChildren(...children);
    select(selector).hidden = children.length === 0;
}

/**
 * @typedef {{heading: string, style?: string, cell: function(any): Content}} TableColumn
 *     `style` is classes, as in ".number.optional".
 */

/**
 * A table of the first items, and a button for more. A column with no content is left out.
 * @param {TableColumn[]} columns
 * @param {any[]} items
 * @param {number} [atFirst]
 */
function table(columns, items, atFirst = items.length) {
    const used = columns.filter(({cell}) => items.some(item => cell(item) !== ''));
    const heading =
        element('tr', ...used.map(({heading, style = ''}) => element(`th${style}`, heading)));
    const body = element('tbody'), more = button('button.more', '', () => extend(100));
    const extend = (/** @type {number} */ count) => {
        for (const item of items.slice(body.children.length, body.children.length + count))
            body.append(element(
                'tr', ...used.map(({cell, style = ''}) => element(`td${style}`, cell(item)))));
        more.textContent = `Show more (${formatCount(items.length - body.children.length)} left)`;
        more.hidden = body.children.length === items.length;
    };
    extend(atFirst);
    return element('div.table', element('table', element('thead', heading), body), more);
}

/** @param {Content[][]} pairs A term and its value each. */
function definitions(pairs) {
    return pairs.map(([ term, value ]) =>
                         element('div', element('dt', term), element('dd', value)));
}

/** @param {string} colour A colour of the style sheet. */
function swatch(colour) {
    const node = element('span.swatch');
    node.style.background = `var(--${colour})`;
    return node;
}

/**
 * The command's sentences quote names in backticks.
 * @param {string} sentences
 */
function prose(sentences) {
    return sentences.split(/`([^`]*)`/).map((part, i) => i % 2 ? element('code', part) : part);
}

/**
 * A stack in one line, which opens to all of its frames.
 * @param {string[]} frames The innermost first.
 */
function stackOutline(frames) {
    const outline = element('code', frames.slice(0, 2).join(' < '));
    return frames.length <= 2 ? outline
                              : element('details', element('summary', outline), frameList(frames));
}

/** @param {string[]} frames */
function frameList(frames) {
    return element('ol.frames', ...frames.map(frame => element('li', frame)));
}
