// A flame graph of stacks. Each frame is a button, which widens it to the whole graph.

/**
 * @typedef {{frames: string[], weight: number}} WeightedStack
 *     The innermost frame comes first.
 * @typedef {{name: string, weight: number, parent: ?Flame, children: Map<string, Flame>}} Flame
 */

const THINNEST_FLAME = 0.004;
const FLAME_ROWS_AT_FIRST = 10;

/**
 * @param {WeightedStack[]} stacks
 * @param {boolean} outermostFirst
 */
function mergeStacks(stacks, outermostFirst) {
    const /** @type {Flame} */ root =
        {name : 'all', weight : 0, parent : null, children : new Map()};
    for (const {frames, weight} of stacks.filter(stack => stack.weight > 0)) {
        let parent = root;
        root.weight += weight;
        for (const name of outermostFirst ? [...frames ].reverse() : frames) {
            const flame =
                parent.children.get(name) ?? {name, weight : 0, parent, children : new Map()};
            parent.children.set(name, flame);
            flame.weight += weight;
            parent = flame;
        }
    }
    return root;
}

/** @param {string} frame A function has one colour, whichever of its lines the frame is at. */
function flameColour(frame) {
    const hash = [...frame.split(' ')[0] ].reduce(
        (hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 997, 0);
    return `hsl(${12 + hash % 38} var(--flame))`;
}

/**
 * A flame across the whole width, with those that lead to it and those that are wide enough within.
 * @param {Flame} widest
 */
function layFlames(widest) {
    const /** @type {Array<{flame: Flame, row: number, left: number, width: number}>} */ laid = [];
    for (let flame = widest.parent; flame; flame = flame.parent)
        laid.unshift({flame, row : 0, left : 0, width : 1});
    laid.forEach((each, row) => each.row = row);
    const lay =
        (/** @type {Flame} */ flame, /** @type {number} */ row, /** @type {number} */ left) => {
            const width = flame.weight / widest.weight;
            if (!(width >= THINNEST_FLAME))
                return;
            laid.push({flame, row, left, width});
            for (const child of [...flame.children.values()].sort((a, b) => b.weight - a.weight)) {
                lay(child, row + 1, left);
                left += child.weight / widest.weight;
            }
        };
    lay(widest, laid.length, 0);
    return laid;
}

/**
 * It begins with the innermost frames, since a log's stacks may lack their outermost.
 * @param {string} title
 * @param {WeightedStack[]} stacks
 * @param {function(number): string} format
 */
function flameGraph(title, stacks, format) {
    const graph = element('div.flames'), caption = element('p.small.muted');
    let outermostFirst = false, mostRows = FLAME_ROWS_AT_FIRST, root = mergeStacks(stacks, false),
        widest = root;
    const describe = (/** @type {Flame} */ {name, weight}) =>
        `${name}: ${format(weight)}, ${formatShare(weight / root.weight)}`;
    const widen = (/** @type {Flame} */ flame) => {
        widest = flame;
        draw();
        /** @type {?HTMLElement} */ (graph.querySelector('[aria-current=true]'))?.focus();
    };
    const deeper = button('button.more', 'Show deeper frames', () => {
        mostRows = Infinity;
        draw();
    });
    const turn = button('button.small', 'Callers first', () => {
        outermostFirst = !outermostFirst;
        widest = root = mergeStacks(stacks, outermostFirst);
        draw();
    });
    const draw = () => {
        const laid = layFlames(widest),
              end = laid.findIndex(({flame}) => flame === widest) + mostRows;
        graph.replaceChildren(
            ...laid.filter(({row}) => row < end).map(({flame, row, left, width}) => {
                const node = button('button', flame.name, () => widen(flame));
                node.title = node.ariaLabel = describe(flame);
                node.ariaCurrent = String(flame === widest);
                Object.assign(node.style, {
                    gridRow : row + 1,
                    marginLeft : `${100 * left}%`,
                    width : `${100 * width}%`,
                    background : flameColour(flame.name)
                });
                return node;
            }));
        deeper.hidden = laid.every(({row}) => row < end);
        turn.ariaPressed = String(outermostFirst);
        caption.textContent = `${describe(widest)}. Below each frame are ${
            outermostFirst ? 'those that it called' : 'its callers'}; choose one to widen it.`;
    };
    if (root.weight === 0)
        return '';
    draw();
    return element('figure.flame', element('figcaption', element('h3', title), turn), caption,
                   graph, deeper);
}
