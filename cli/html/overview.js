// What is said of whole heaps: their ranking, and one heap's figures, findings and notes.

/**
 * @typedef {{id: string, rank: number, evidence: string, advice: string}} Finding
 *     The gravest has the lowest rank.
 * @typedef {{title: string, clock: Clock,
 *            figures: Object<string, {label: string, text: string, value: number}>,
 *            headlines: string[], findings: Finding[], notes: Array<{id: string, text: string}>,
 *            live: {verdict: string, text: ?string, howToCount: ?string}, blindSpot: ?string,
 *            ownLog: boolean, releases: string[][], settings: string[][], triggers: Trigger[],
 *            marks: Mark[], resizes: Resize[], finalResident: ?number, leaks: ?Leaks,
 *            rows: StoredRows}} Heap
 *     `live.text` is null where a finding has said the same.
 */

const HEAPS_AT_FIRST = 6;

/**
 * Those with the gravest findings come first, then those with a culprit, and then the most paused.
 * @param {Heap[]} heaps
 */
function rankHeaps(heaps) {
    const gravity = (/** @type {Heap} */ {findings, leaks}) =>
        Math.min(leaks?.found ? 1000 : 1001, ...findings.map(finding => finding.rank));
    return [...heaps ].sort((a, b) => gravity(a) - gravity(b) ||
                                      b.figures.total.value - a.figures.total.value);
}

/** @param {Heap} heap */
function isTroubled({findings, leaks}) {
    return findings.length > 0 || Boolean(leaks?.found);
}

/** @param {Heap} heap */
function heapVerdict({findings, notes, live, leaks}) {
    const lines = findings.map(({id, evidence}) =>
                                   element('p', element('b.finding', id), ' ', ...prose(evidence)));
    if (leaks?.found && live.text)
        lines.push(element('p', ...prose(leaks.verdict)));
    const rest = [
        findings.length ? [] : 'no findings', `live data: ${live.verdict}`,
        notes.map(note => note.id)
    ];
    return [...lines, element('p.muted', rest.flat().join(' · ')) ];
}

/**
 * @param {Heap[]} heaps In the order of `--heap`.
 * @param {function(number): void} choose
 */
function showHeaps(heaps, choose) {
    if (heaps.length < 2)
        return;
    const figure =
        (/** @type {string} */ heading, /** @type {string} */ name, style = '.number.optional') =>
            ({heading, style, cell : (/** @type {Heap} */ heap) => heap.figures[name]?.text ?? ''});
    const name = (/** @type {Heap} */ heap) => {
        const index = heaps.indexOf(heap),
              link = button('button.link', heap.title, () => choose(index));
        link.dataset.heap = String(index);
        return element('div', link, ...heapVerdict(heap));
    };
    const /** @type {TableColumn[]} */ columns = [
        {heading : '#', style : '.number', cell : heap => String(heaps.indexOf(heap) + 1)},
        {heading : 'Heap', style : '.wide', cell : name},
        figure('Pauses', 'pauses'),
        figure('Paused', 'total', '.number'),
        figure('Longest', 'max'),
        figure('Peak heap', 'heap'),
    ];
    const troubled = heaps.filter(isTroubled).length;
    fill('#heaps', [
        element('h2', `${heaps.length} heaps${troubled ? `, ${troubled} with findings` : ''}`),
        table(columns, rankHeaps(heaps), Math.max(troubled, HEAPS_AT_FIRST)),
    ]);
}

/** @param {number} index */
function markChosenHeap(index) {
    for (const link of select('#heaps').querySelectorAll('[data-heap]'))
        link.setAttribute('aria-current', link.dataset.heap === String(index));
}

/** @param {Heap} heap */
function caveats({live, figures, ownLog, blindSpot}) {
    return [
        live.howToCount && `Live sizes are upper bounds, which are no basis for finding a leak; ${
                               live.howToCount} counts them.`,
        figures.earlier?.value > 0 &&
            `${
                counted(
                    figures.earlier.value,
                    'collection')} ran before gctap could time them. They count as collections, but have no pauses.`,
        figures.summed.value > 0 &&
            `${
                counted(
                    figures.summed.value,
                    'short pause')} went into the log only as sums, which the chart shows as pale bands${
                ownLog ? '' : '; GCTAP_MIN_PAUSE=0 logs each'}.`,
        blindSpot,
    ];
}

/**
 * "No findings" stands only beside all that limits it, and is never dressed as good news.
 * @param {Heap} heap
 * @param {Heap[]} heaps
 */
function showFindings(heap, heaps) {
    const cards = heap.findings.map(({id, evidence, advice}) =>
                                        element('article.card.finding', element('h2.finding', id),
                                                element('p', ...prose(evidence)),
                                                element('p.muted', ...prose(advice))));
    const others = heaps.filter(other => other !== heap && isTroubled(other)).length;
    const notes = [
        others > 0 && `${counted(others, 'other heap')} in the table above ${
                          others === 1 ? 'has' : 'have'} findings.`,
        heap.leaks?.found && heap.live.text && `A census names a culprit: ${heap.leaks.verdict}`,
        heap.live.text,
        ...heap.notes.map(note => note.text),
        ...heap.marks.filter(mark => mark.name === 'cut').map(mark => mark.text),
        ...caveats(heap),
    ].flatMap(note => note ? [ element('li', ...prose(note)) ] : []);
    const heading = cards.length       ? 'Notes'
                    : heaps.length > 1 ? 'No findings in this heap'
                                       : 'No findings';
    fill('#findings', [
        ...cards, ...(notes.length ? [ element('article.card', element('h2', heading),
                                               element('ul', ...notes)) ]
                                   : [])
    ]);
}

/**
 * @param {Heap} heap
 * @param {Heap[]} heaps
 */
function showOverview(heap, heaps) {
    const {figures, clock} = heap, began = formatDate(clock, clock.from).replace(/\.\d+/, '');
    const pairs = (/** @type {string[]} */ names) =>
        names.map(name => [figures[name].label, figures[name].text]);
    document.title = `${heap.title} – gctap`;
    fill('h1', [ heap.title ]);
    fill('#when',
         [ [ figures.elapsed && `${figures.elapsed.text} logged`, began && `from ${began}` ]
               .filter(Boolean)
               .join(' ') ]);
    fill('#figures', definitions(pairs(heap.headlines)));
    showFindings(heap, heaps);
    fill('#all dl', definitions([
             ...pairs(Object.keys(figures)),
             ...heap.releases.map(([ name, size ]) => [`Released by ${name}`, size]),
             ...heap.settings,
         ]));
}
