#include "browser.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GESTURE_STEPS = 4, MOST_FINGERS = 2 };

static struct {
    struct process process;
    FILE *commands, *replies;
    const char *session;
    json_int_t last_id;
    bool loaded;
} browser;

static void check_event(const char *method, json_t *message, const char *raw) {
    browser.loaded |= strcmp(method, "Page.loadEventFired") == 0;
    cr_expect(strcmp(method, "Runtime.exceptionThrown") != 0 &&
                  strcmp(method, "Runtime.consoleAPICalled") != 0 &&
                  strcmp(method, "Log.entryAdded") != 0,
              "%.1000s", raw);
    if (strcmp(method, "Network.requestWillBeSent") == 0)
        cr_expect_str_eq(string_at(message, "params.type"), "Document", "%.1000s", raw);
}

/* Messages are JSON, each ended by a NUL. */
static json_t *receive(void) {
    char *raw = NULL;
    cr_assert(getdelim(&raw, &(size_t){0}, '\0', browser.replies) > 0, "chromium has ended");
    json_t *message = parse_json(raw);
    const char *method = json_string_value(json_object_get(message, "method"));
    if (method)
        check_event(method, message, raw);
    free(raw);
    return message;
}

static void post(const char *method, json_t *parameters) {
    json_t *message = json_pack("{sI ss so* ss*}", "id", ++browser.last_id, "method", method,
                                "params", parameters, "sessionId", browser.session);
    json_dumpf(message, browser.commands, JSON_COMPACT);
    json_decref(message);
    fputc('\0', browser.commands);
    fflush(browser.commands);
}

/* NULL if the browser refused. It takes the parameters, which may be NULL. */
static json_t *attempt(const char *method, json_t *parameters) {
    post(method, parameters);
    json_t *reply = receive();
    while (json_integer_value(json_object_get(reply, "id")) != browser.last_id)
        reply = receive();
    return json_object_get(reply, "result");
}

static json_t *call(const char *method, json_t *parameters) {
    json_t *result = attempt(method, parameters);
    cr_assert(result, "%s was refused", method);
    return result;
}

static void start(void) {
    if (shell("command -v chromium").status != 0)
        cr_skip_test("chromium is not on PATH");
    cr_assert(mkfifo("commands", 0600) == 0 && mkfifo("replies", 0600) == 0);
    browser.process =
        process_start(LIST(text("HOME=%s", (char *)kept(getcwd(NULL, 0)))),
                      LIST("sh", "-c", "exec chromium \"$@\" 3<commands 4>replies", "sh",
                           "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                           "--disable-background-networking", "--disable-component-update",
                           "--disable-sync", "--no-startup-window", "--user-data-dir=profile",
                           "--remote-debugging-pipe", geteuid() == 0 ? "--no-sandbox" : NULL));
    browser.commands = fopen("commands", "we");
    browser.replies = fopen("replies", "re");
    cr_assert(browser.commands && browser.replies);
    json_t *tab = call("Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    browser.session =
        string_at(call("Target.attachToTarget",
                       json_pack("{ss sb}", "targetId", string_at(tab, "targetId"), "flatten", 1)),
                  "sessionId");
    for (const char *const *domain = LIST("Page", "Runtime", "Log", "Network"); *domain; domain++)
        call(text("%s.enable", *domain), NULL);
    call("Page.addScriptToEvaluateOnNewDocument",
         json_pack("{ss}", "source", read_file(SOURCE_DIR "/tests/cli/html/visitor.js")));
}

void browser_leave(void) {
    if (browser.commands && browser.replies) {
        browser.session = NULL;
        post("Browser.close", NULL);
        while (fgetc(browser.replies) != EOF)
            continue;
        fclose(browser.commands);
        fclose(browser.replies);
        process_wait(browser.process);
    }
    scratch_leave();
}

static void load(const char *method, json_t *parameters) {
    browser.loaded = false;
    call(method, parameters);
    while (!browser.loaded)
        receive();
}

void visit(const char *address, struct screen screen) {
    if (!browser.commands)
        start();
    call("Emulation.setDeviceMetricsOverride",
         json_pack("{si si si sb}", "width", screen.width, "height", screen.height,
                   "deviceScaleFactor", 1, "mobile", screen.touch));
    call("Emulation.setTouchEmulationEnabled",
         json_pack("{sb si}", "enabled", screen.touch, "maxTouchPoints", MOST_FINGERS));
    call("Emulation.setEmulatedMedia",
         json_pack("{s[{ss ss}]}", "features", "name", "prefers-color-scheme", "value",
                   screen.dark ? "dark" : "light"));
    /* An address that differed only in its fragment would not load anew. */
    static int visits;
    size_t name = strcspn(address, "#");
    load("Page.navigate", json_pack("{ss}", "url",
                                    text("file://%s/%.*s?%d%s", (char *)kept(getcwd(NULL, 0)),
                                         (int)name, address, ++visits, address + name)));
}

void reload(void) {
    load("Page.reload", NULL);
}

static json_t *evaluation(const char *expression) {
    return json_pack("{ss sb sb}", "expression", expression, "awaitPromise", 1, "returnByValue", 1);
}

void go_back(const char *arrived) {
    json_t *history = call("Page.getNavigationHistory", NULL);
    int earlier = (int)number_at(history, "currentIndex") - 1;
    call("Page.navigateToHistoryEntry",
         json_pack("{sO}", "entryId", at(history, text("entries.%d.id", earlier))));
    /* Between two pages, the browser refuses to evaluate anything. */
    const char *test = text("document.readyState === 'complete' && Boolean(%s)", arrived);
    for (int tries = 0; tries < 2400; tries++, usleep(50000)) {
        json_t *result = json_object_get(attempt("Runtime.evaluate", evaluation(test)), "result");
        if (json_is_true(json_object_get(result, "value")))
            return;
    }
    cr_assert_fail("Back never led to %s", arrived);
}

static json_t *evaluate(const char *expression) {
    json_t *result = call("Runtime.evaluate", evaluation(expression));
    cr_assert(!json_object_get(result, "exceptionDetails"), "%s: %s", expression,
              string_at(result, "result.description"));
    return at(result, "result.value");
}

const char *see(const char *expression) {
    return json_string_value(
        evaluate(text("visitor.drawn().then(() => %s).then(String)", expression)));
}

const char *text_in(const char *selector) {
    return see(text("visitor.read(`%s`)", selector));
}

struct box {
    double left, width, middle;
};

static struct box bring_into_view(const char *selector) {
    json_t *box = evaluate(text("visitor.box(`%s`)", selector));
    return (struct box){number_at(box, "left"), number_at(box, "width"), number_at(box, "middle")};
}

static struct box chart_box(const char *chart) {
    return bring_into_view(text("%s canvas", chart));
}

static json_t *point(struct box box, double place) {
    return json_pack("{sf sf}", "x", box.left + place * box.width, "y", box.middle);
}

static void mouse(const char *type, struct box box, double place, json_t *more) {
    json_t *event = point(box, place);
    json_object_set_new(event, "type", json_string(type));
    json_object_update_new(event, more);
    call("Input.dispatchMouseEvent", event);
}

void hover(const char *chart, double place) {
    mouse("mouseMoved", chart_box(chart), place, json_object());
}

static void drag_in(struct box box, double from, double to, int modifiers) {
    json_t *held =
        json_pack("{ss si si}", "button", "left", "clickCount", 1, "modifiers", modifiers);
    mouse("mousePressed", box, from, json_incref(held));
    for (int step = 1; from != to && step <= GESTURE_STEPS; step++)
        mouse("mouseMoved", box, from + (to - from) * step / GESTURE_STEPS, json_incref(held));
    mouse("mouseReleased", box, to, held);
}

void drag(const char *chart, double from, double to, int modifiers) {
    drag_in(chart_box(chart), from, to, modifiers);
}

void click(const char *selector) {
    drag_in(bring_into_view(selector), 0.5, 0.5, 0);
}

void turn_wheel(const char *chart, double place, int pixels, int modifiers) {
    mouse("mouseWheel", chart_box(chart), place,
          json_pack("{si si si}", "deltaX", 0, "deltaY", pixels, "modifiers", modifiers));
}

void press(const char *key, int modifiers) {
    bool is_enter = strcmp(key, "Enter") == 0;
    int code = is_enter ? '\r' : strcmp(key, "Tab") == 0 ? '\t' : 0;
    see("0");
    for (const char *const *type = LIST("keyDown", "keyUp"); *type; type++)
        call("Input.dispatchKeyEvent",
             json_pack("{ss ss si si ss*}", "type", *type, "key", key, "modifiers", modifiers,
                       "windowsVirtualKeyCode", code, "text", is_enter ? "\r" : NULL));
}

static void put_fingers(const char *type, struct box box, const struct finger *fingers,
                        size_t count, double progress) {
    json_t *points = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *each = point(box, fingers[i].from + (fingers[i].to - fingers[i].from) * progress);
        json_object_set_new(each, "id", json_integer((json_int_t)i));
        json_array_append_new(points, each);
    }
    call("Input.dispatchTouchEvent", json_pack("{ss so}", "type", type, "touchPoints", points));
}

void touch(const char *chart, const struct finger *fingers, size_t count) {
    struct box box = chart_box(chart);
    put_fingers("touchStart", box, fingers, count, 0);
    for (int step = 1; fingers->from != fingers->to && step <= GESTURE_STEPS; step++)
        put_fingers("touchMove", box, fingers, count, (double)step / GESTURE_STEPS);
    put_fingers("touchEnd", box, fingers, 0, 1);
}
