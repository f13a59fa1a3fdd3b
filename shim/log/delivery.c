#include "log/delivery.h"

#include "base/memory.h"
#include "host/message.h"
#include "outputs/output.h"

enum { TEXT_CAPACITY = 256 * 1024 };

/* An output, and the document that is being written to it. */
struct channel {
    const struct output *output;
    uint64_t document; /* 0 until the header has gone */
};

struct delivery {
    struct channel chosen, fallback;
    uint64_t document_count;
    bool has_opened, has_complained;

    /* The end of a write that its channel has yet to take. */
    struct channel *backlog_channel;
    const char *backlog;
    size_t backlog_size;

    struct xml xml;
    char text[TEXT_CAPACITY];
};

static struct delivery *delivery;

static void choose_outputs(void) {
    delivery->chosen = (struct channel){.output = output_choose()};
    delivery->fallback = (struct channel){.output = &stderr_output};
    delivery->has_opened = delivery->has_complained = false;
    delivery->backlog_size = 0;
}

bool delivery_start(void) {
    delivery = memory_take(sizeof *delivery);
    if (!delivery || !output_start())
        return false;
    place_start();
    choose_outputs();
    return true;
}

void delivery_forked(void) {
    if (delivery->chosen.output->forget)
        delivery->chosen.output->forget();
    choose_outputs();
}

bool delivery_has_complained(void) {
    return delivery->has_complained;
}

static void complain(const char *verb, const struct output *output, int error,
                     const char *consequence) {
    if (!delivery->has_complained)
        message("cannot %s %s: %s; %s", verb, output->name(), error_text(error), consequence);
    delivery->has_complained = true;
}

/* The channel that takes the next write, or NULL if none does for now. */
static struct channel *open_channel(void) {
    struct channel *channel = &delivery->chosen;
    int error = 0;
    enum output_state state = channel->output->open(&error);
    if (state == OUTPUT_FAILED) {
        complain("open", channel->output, error, "logging to stderr");
        if (delivery->has_opened)
            channel = &delivery->fallback;
        else
            *channel = delivery->fallback;
        state = channel->output->open(&error);
    }
    if (state == OUTPUT_ABSENT)
        return NULL;
    delivery->has_opened = true;
    if (state == OUTPUT_NEW)
        channel->document = 0;
    return channel;
}

static struct xml *new_text(void) {
    xml_start(&delivery->xml, delivery->text, sizeof delivery->text);
    return &delivery->xml;
}

/* `*wait_on` is a descriptor if the rest only has to wait for room, and the host's writes would. */
static size_t send_part(struct channel *channel, const char *text, size_t size, bool pause,
                        int *wait_on) {
    const struct output *output = channel->output;
    int error = 0;
    size_t sent = output->write(text, size, pause, &error);
    if (error)
        complain("write", output, error, "stanzas are dropped until it works again");
    bool may_wait = sent < size && !error && output->blocking_descriptor;
    *wait_on = may_wait ? output->blocking_descriptor() : -1;
    return sent;
}

static bool send_text(struct channel *channel, bool pause) {
    size_t size = xml_size(&delivery->xml);
    if (delivery->xml.overflowed)
        return false;
    int wait_on = -1;
    size_t sent = size > 0 ? send_part(channel, delivery->text, size, pause, &wait_on) : 0;
    if (sent == 0 && size > 0 && wait_on < 0)
        return false;
    delivery->backlog_channel = channel;
    delivery->backlog = delivery->text + sent;
    delivery->backlog_size = size - sent;
    return true;
}

bool delivery_drain(struct guard *guard) {
    while (delivery->backlog_size > 0) {
        struct channel *channel = delivery->backlog_channel;
        int error = 0;
        enum output_state state = channel->output->open(&error);
        if (state == OUTPUT_NEW) { /* the reader of the first part has gone */
            channel->document = 0;
            delivery->backlog_size = 0;
            break;
        }
        if (state != OUTPUT_OPEN)
            return false;
        int wait_on = -1;
        size_t sent =
            send_part(channel, delivery->backlog, delivery->backlog_size, false, &wait_on);
        delivery->backlog += sent;
        delivery->backlog_size -= sent;
        if (wait_on >= 0)
            guard_wait_for_room(guard, wait_on); /* others may log meanwhile, and drain for us */
        else if (delivery->backlog_size > 0)
            return false;
    }
    return true;
}

static void compose(const struct channel *channel, const struct heap *heap,
                    const struct entry *entry, uint64_t lost) {
    struct xml *xml = new_text();
    if (!channel->document && channel->output->framed)
        format_header(xml);
    if (!channel->document || heap->document != channel->document)
        format_initialized(xml, &heap->origin, &heap->description, place_now());
    if (lost > 0)
        format_lost(xml, entry, lost);
    format_entry(xml, entry);
}

static void close_document(struct channel *channel) {
    int error = 0;
    if (channel->document && channel->output->framed &&
        channel->output->open(&error) == OUTPUT_OPEN) {
        format_footer(new_text());
        send_text(channel, false);
    }
    channel->document = 0;
}

static bool is_full(const struct channel *channel, bool pause) {
    return channel->document && channel->output->is_full &&
           channel->output->is_full(xml_size(&delivery->xml) + sizeof FORMAT_FOOTER - 1, pause);
}

bool delivery_send(struct heap *heap, const struct entry *entry) {
    bool pause = entry->records.pause || entry->records.sums;
    uint64_t lost = heap->lost_stanzas;
    struct channel *channel = open_channel();
    if (!channel)
        return false;
    compose(channel, heap, entry, lost);
    if (is_full(channel, pause)) {
        close_document(channel);
        channel->output->rotate();
        channel = open_channel();
        if (!channel)
            return false;
        compose(channel, heap, entry, lost);
    }
    if (!send_text(channel, pause))
        return false;
    if (!channel->document)
        channel->document = ++delivery->document_count;
    heap->document = channel->document;
    if (lost > 0)
        heap->lost_stanzas -= lost;
    heap->origin.lifetime.lost_stanzas += lost;
    return true;
}

void delivery_prepare_to_finish(void) {
    if (delivery->chosen.output->make_room)
        delivery->chosen.output->make_room();
}

void delivery_finish(struct guard *guard) {
    if (delivery_drain(guard))
        close_document(&delivery->chosen);
    if (delivery_drain(guard))
        close_document(&delivery->fallback);
    delivery_drain(guard);
}
