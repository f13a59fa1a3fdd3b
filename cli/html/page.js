// Fills the page, and answers the pointer and the keys. The log's text only ever becomes text
// nodes.

const NARROWEST_VIEW = 20;
const HOVER_REACH_PIXELS = 3;
const SHORTEST_DRAG_PIXELS = 5;

/** @type {Object<string, number[]>} The new view, in shares of the present one. */
const KEY_MOVES = {
    '+' : [ 0.25, 0.75 ],
    '=' : [ 0.25, 0.75 ],
    '-' : [ -0.5, 1.5 ],
    'ArrowLeft' : [ -0.25, 0.75 ],
    'ArrowRight' : [ 0.25, 1.25 ],
};

/**
 * @param {string} selector
 * @returns {any}
 */
function select(selector) {
    return document.querySelector(selector);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node|string)} children
 */
function element(tag, className, ...children) {
    const node = Object.assign(document.createElement(tag), {className});
    node.append(...children);
    return node;
}

/** @param {Array<Array<Node|string>>} rows */
function tableRows(rows) {
    return rows.map(cells => element('tr', '', ...cells.map(cell => element('td', '', cell))));
}

const /** @type {Heap[]} */ heaps = JSON.parse(select('#report').textContent);
const timelines = [ '#memory', '#pauses' ].map(id => {
    const band = Object.assign(element('div', 'band'), {hidden : true});
    select(`${id} .plot`).append(band);
    return {canvas : /** @type {HTMLCanvasElement} */ (select(`${id} canvas`)), band};
});

let heap = heaps[0];
let /** @type {Columns} */ columns;
let /** @type {View} */ view;
let /** @type {ReturnType<typeof drawDistribution>} */ distributionBars = [];
let /** @type {?number} */ dragStart = null;

/**
 * @param {string} figure
 * @param {string[][]} entries A label and a colour each.
 */
function showLegend(figure, entries) {
    select(`${figure} .legend`).replaceChildren(...entries.map(([ label, colour ]) => {
        const swatch = element('span', 'swatch');
        swatch.style.background = `var(--${colour})`;
        return element('li', '', swatch, label);
    }));
}

/** @param {string} column */
function labelOf(column) {
    const phase = heap.phases.find((_, index) => phaseColumn(index) === column);
    if (phase !== undefined)
        return phase;
    const inexact = column === 'live' && heap.liveAccuracy !== 'exact';
    return inexact ? `live (${heap.liveAccuracy.replace('-', ' ')})` : column;
}

function showFindings() {
    const cards = heap.findings.map(({id, message, advice}) => element(
                                        'article', '', element('h2', '', id),
                                        element('p', '', message), element('p', 'advice', advice)));
    if (cards.length === 0)
        cards.push(element('article', 'healthy', 'No findings.'));
    cards.push(...heap.notes.map(note => element('article', 'note', note)));
    select('#findings').replaceChildren(...cards);
}

/** @param {number} paused */
function showPhases(paused) {
    const phases =
        heap.phases.map((name, i) => ({name, ...summarize(columns[phaseColumn(i)], view)}))
            .filter(phase => phase.known > 0 && phase.name !== 'other');
    const rest = paused - phases.reduce((sum, phase) => sum + phase.sum, 0);
    const rows = [...phases, {name : 'other', sum : Math.max(rest, 0)} ].map(({name, sum}) => {
        const share = `${(paused ? 100 * sum / paused : 0).toFixed(1)}%`;
        const bar = element('div', 'bar');
        bar.style.width = share;
        return [ name, bar, formatTime(sum), share ];
    });
    const absent = [ [ 'The log gives no phases here' ] ];
    select('#phases table').replaceChildren(...tableRows(phases.length > 0 ? rows : absent));
}

function draw() {
    const {sum} = summarize(columns.pause, view), {most} = summarize(columns.longest, view);
    const count = summarize(columns.count, view).sum;
    const [from, to] = [ view.from, view.to ].map(
        time => formatPlace(heap.timed, time, (view.to - view.from) / 100));
    const lengths = count > 0 ? `, ${formatTime(sum)} in all, longest ${formatTime(most)}` : '';
    select('#view').textContent =
        `${from} to ${to}: ${formatCount(count)} ${count === 1 ? 'pause' : 'pauses'}${lengths}`;
    select('#reset').disabled = view.from <= heap.from && view.to >= heap.until;
    drawMemory(new Plot(timelines[0].canvas), columns, view);
    drawPauses(new Plot(timelines[1].canvas), columns, view, select('#logarithmic').checked);
    distributionBars =
        drawDistribution(new Plot(select('#distribution canvas')), columns, heap.sums, view);
    showPhases(sum);
    hidePointer();
}

/**
 * @param {number} from
 * @param {number} to
 */
function zoom(from, to) {
    const whole = Math.max(heap.until - heap.from, NARROWEST_VIEW);
    const span = Math.min(Math.max(to - from, NARROWEST_VIEW), whole);
    const left = Math.min(Math.max(from, heap.from), heap.from + whole - span);
    view = {...viewOf(columns, left, left + span), timed : heap.timed};
    draw();
}

function showWholeRun() {
    zoom(heap.from, heap.until);
}

/** @param {Heap} chosen */
function showHeap(chosen) {
    heap = chosen;
    columns = decodeColumns(heap);
    document.title = `${heap.title} – gctap`;
    select('h1').textContent = heap.title;
    select('#figures')
        .replaceChildren(
            ...heap.figures.map(([ name, value ]) => element('div', '', element('dt', '', name),
                                                             element('dd', '', value))));
    showFindings();
    showLegend('#memory', MEMORY_LINES.filter(line => heap.columns[line.column].length > 0)
                              .map(line => [labelOf(line.column), line.colour]));
    showLegend('#pauses', heap.causes.map((name, cause) => [name, causeColour(cause)])
                              .filter((_, cause) => columns.cause.includes(cause)));
    showWholeRun();
}

/** @param {number} share */
function timeAtShare(share) {
    return view.from + share * (view.to - view.from);
}

function timelineWidth() {
    return timelines[0].canvas.clientWidth - MARGIN.left - MARGIN.right;
}

/** @param {number} clientX */
function timeAt(clientX) {
    const left = timelines[0].canvas.getBoundingClientRect().left + MARGIN.left;
    return timeAtShare(Math.min(Math.max((clientX - left) / timelineWidth(), 0), 1));
}

/**
 * Marks a span of time, or a moment, on both timelines.
 * @param {number} from
 * @param {number} to
 */
function showBand(from, to) {
    const scale = timelineWidth() / (view.to - view.from);
    for (const {band} of timelines) {
        band.hidden = false;
        band.classList.toggle('selection', from !== to);
        band.style.left = `${MARGIN.left + Math.max(Math.min(from, to) - view.from, 0) * scale}px`;
        band.style.width = `${Math.max(Math.abs(to - from) * scale, 1)}px`;
    }
}

/**
 * @param {MouseEvent} event
 * @param {string} title
 * @param {string[][]} rows
 */
function showTooltip({clientX, clientY}, title, rows) {
    const tooltip = select('#tooltip'), gap = 14;
    tooltip.replaceChildren(element('b', '', title), element('table', '', ...tableRows(rows)));
    tooltip.hidden = false;
    const {offsetWidth : width, offsetHeight : height} = tooltip;
    const fits = clientX + gap + width < document.documentElement.clientWidth;
    tooltip.style.left = `${Math.max(fits ? clientX + gap : clientX - gap - width, 0)}px`;
    tooltip.style.top = `${Math.min(clientY + gap, innerHeight - height - 4)}px`;
}

function hidePointer() {
    for (const node of [select('#tooltip'), ...timelines.map(timeline => timeline.band)])
        node.hidden = true;
}

/** @param {number} row A sum's pauses all count as coming at its last. */
function pauseNumber(row) {
    return heap.sums.reduce(
        (number, {index}) => index < row ? number + columns.count[index] - 1 : number, row + 1);
}

/** @param {MouseEvent} event */
function describePause(event) {
    const pixel = (view.to - view.from) / timelineWidth();
    const i = pauseNear(columns, view, timeAt(event.clientX), HOVER_REACH_PIXELS * pixel);
    if (i < 0 || dragStart !== null)
        return;
    const rows = (/** @type {string[]} */ names, /** @type {function(number): string} */ format) =>
        names.filter(name => !Number.isNaN(columns[name][i]))
            .map(name => [labelOf(name), format(columns[name][i])]);
    showBand(columns.start[i], columns.start[i]);
    const moment = formatMoment(columns.start[i], pixel), isSum = columns.count[i] > 1;
    const title = isSum
                      ? `${formatCount(columns.count[i])} short pauses up to ${moment}`
                      : `Pause ${formatCount(pauseNumber(i))}${heap.timed ? ` at ${moment}` : ''}`;
    const phases = heap.phases.map((_, index) => phaseColumn(index));
    showTooltip(event, title, [
        [ 'cause', heap.causes[columns.cause[i]] ],
        ...rows([ 'pause', ...(isSum ? [ 'longest' ] : []), ...phases ], formatTime),
        ...rows(MEMORY_LINES.map(line => line.column), formatSize),
    ]);
}

/** @param {MouseEvent} event */
function describeBucket(event) {
    const x = event.clientX - select('#distribution canvas').getBoundingClientRect().left;
    const bar = distributionBars.find(({left, right}) => left <= x && x < right);
    if (!bar)
        return hidePointer();
    const all = distributionBars.reduce((sum, {count}) => sum + count, 0);
    showTooltip(event, `${formatTime(bar.from)} to ${formatTime(bar.to)}`, [
        [ 'pauses', formatCount(bar.count) ],
        [ 'share', `${+ (100 * bar.count / all).toPrecision(3)}%` ],
    ]);
}

/** @param {MouseEvent} event */
function endDrag({clientX}) {
    const start = dragStart;
    dragStart = null;
    if (start !== null && Math.abs(clientX - start) >= SHORTEST_DRAG_PIXELS)
        zoom(timeAt(Math.min(start, clientX)), timeAt(Math.max(start, clientX)));
}

/** @param {KeyboardEvent} event */
function moveByKey(event) {
    const move = KEY_MOVES[event.key];
    if (move && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        zoom(timeAtShare(move[0]), timeAtShare(move[1]));
    }
}

/** @param {WheelEvent} event A pinch, or the wheel with Ctrl. The plain wheel scrolls the page. */
function zoomByWheel(event) {
    if (!event.ctrlKey)
        return;
    event.preventDefault();
    const time = timeAt(event.clientX), factor = 2 ** Math.min(Math.max(event.deltaY / 100, -1), 1);
    zoom(time - (time - view.from) * factor, time + (view.to - time) * factor);
}

for (const {canvas} of timelines) {
    canvas.addEventListener('pointerdown',
                            event => dragStart = event.button ? null : event.clientX);
    canvas.addEventListener('pointermove', describePause);
    canvas.addEventListener('pointerleave', hidePointer);
    canvas.addEventListener('dblclick', showWholeRun);
    canvas.addEventListener('keydown', moveByKey);
    canvas.addEventListener('wheel', zoomByWheel, {passive : false});
}
addEventListener('pointermove', event => {
    if (dragStart !== null) {
        hidePointer();
        showBand(timeAt(dragStart), timeAt(event.clientX));
    }
});
addEventListener('pointerup', endDrag);
addEventListener('pointercancel', () => dragStart = null);
addEventListener('resize', draw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
select('#distribution canvas').addEventListener('pointermove', describeBucket);
select('#distribution canvas').addEventListener('pointerleave', hidePointer);
select('#logarithmic').addEventListener('change', draw);
select('#reset').addEventListener('click', showWholeRun);

const picker = select('#heaps');
for (const {title, findings} of heaps)
    picker.add(new Option([ title, ...findings.map(finding => finding.id) ].join(' · ')));
picker.hidden = heaps.length < 2;
picker.addEventListener('change', () => showHeap(heaps[picker.selectedIndex]));
showHeap(heap);
