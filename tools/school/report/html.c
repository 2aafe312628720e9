#include "tools/school/report/parts.h"

#include "runtime/view/draw/code.h"

EMBED(page_style, "tools/school/report/style.css");

enum { SQUARE_PIXELS = 40, MARGIN_PIXELS = 40, MOST_PIXELS = 600, LINES_ROUND_CHANGE = 3 };

static void write_text(Stream *out, const char *text, const char *end)
{
    while (text < end) {
        const char *start = text;
        int character = unicode_next(&text, end);
        if (character > 0 && character < 0x80 && strchr("<>&\"'", character))
            stream_printf(out, "&#%d;", character);
        else if (character == '\n' || character == '\t' || unicode_is_printable(character))
            stream_write(out, start, (size_t)(text - start));
        else
            stream_put(out, "\uFFFD");
    }
}

void html(HtmlPage *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++)
        if (*format != '%' || *++format == '%') {
            stream_byte(&page->out, *format);
        } else if (*format == 'd') {
            stream_printf(&page->out, "%d", va_arg(arguments, int));
        } else {
            const char *text = va_arg(arguments, const char *);
            write_text(&page->out, text, strchr(text, '\0'));
        }
    va_end(arguments);
}

static void write_style(Stream *out)
{
    stream_printf(
        out,
        ":root { --ink: #%06X; --soft: #%06X; --backdrop: #%06X; --blue: #%06X; --green: #%06X; --red: #%06X; "
        "--pale-green: #%06X; --pale-red: #%06X; --pale-amber: #%06X; }\n",
        INK, SOFT_INK, BACKDROP, BLUE, GREEN, RED, PALE_GREEN, PALE_RED, PALE_AMBER);
    static const char tints[] = {TINT_KEYWORD, TINT_ACTION, TINT_VALUE, TINT_NAME, TINT_COMMENT};
    for (int i = 0; i < COUNT_OF(tints); i++)
        stream_printf(out, ".code .%c { color: #%06X; }\n", tints[i], (unsigned)tint_colour(tints[i]));
    stream_put(out, page_style);
}

void page_open(HtmlPage *page, const char *title, const char *heading)
{
    html(page,
         "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" "
         "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
         "<title>%s – %s</title>\n<style>\n",
         messages_language(), heading, title);
    write_style(&page->out);
    html(page, "</style>\n</head>\n<body>\n<main>\n<p class=\"soft\">%s</p>\n<h1>%s</h1>\n", title, heading);
}

Bytes page_close(HtmlPage *page)
{
    html(page, "</main>\n</body>\n</html>\n");
    return stream_close_bytes(&page->out, page->arena);
}

void html_tile(HtmlPage *page, const char *value, const char *label)
{
    html(page, "<div class=\"tile\"><b>%s</b>%s</div>\n", value, label);
}

static void write_tinted(HtmlPage *page, const char *text, const char *end, const char *tints)
{
    while (text < end) {
        int length = 1;
        while (text + length < end && tints[length] == *tints)
            length++;
        if (*tints != TINT_PLAIN)
            stream_printf(&page->out, "<i class=\"%c\">", *tints);
        write_text(&page->out, text, text + length);
        stream_put(&page->out, *tints != TINT_PLAIN ? "</i>" : "");
        text += length;
        tints += length;
    }
}

void html_code(HtmlPage *page, const Entry *entry, const Finding *findings, int count)
{
    const Source *source = source_of_text(page->arena, "", entry->text);
    html(page, "<pre class=\"code\">");
    int number = 1;
    for (Span line = {0}; source_next_line(source, &line); number++) {
        bool at_fault = false;
        for (int i = 0; i < count; i++)
            if (!findings[i].passed && findings[i].line == number)
                at_fault = true;
        stream_put(&page->out, at_fault ? "<span class=\"fault\">" : "<span>");
        write_tinted(page, line.start, line.end, entry->tints + (line.start - source->text));
        html(page, "\n</span>");
    }
    html(page, "</pre>\n");
}

static Texts lines_of(Arena *arena, const char *text)
{
    Texts lines = {0};
    const Source *source = source_of_text(arena, "", text);
    for (Span line = {0}; source_next_line(source, &line);)
        ARRAY_PUSH(arena, lines, span_copy(arena, line));
    return lines;
}

static void write_lines(HtmlPage *page, const char *markup, Texts lines, int from, int to)
{
    for (int i = MAX(from, 0); i < MIN(to, lines.count); i++)
        html(page, "<%s>%s\n</%s>", markup, lines.items[i], markup);
}

void html_change(HtmlPage *page, const char *before, const char *after)
{
    Texts old = lines_of(page->arena, before);
    Texts new = lines_of(page->arena, after);
    int most = MIN(old.count, new.count);
    int head = 0;
    int tail = 0;
    while (head < most && strcmp(old.items[head], new.items[head]) == 0)
        head++;
    while (head + tail < most && strcmp(old.items[old.count - tail - 1], new.items[new.count - tail - 1]) == 0)
        tail++;
    html(page, "<pre class=\"change\">");
    write_lines(page, "span", old, head - LINES_ROUND_CHANGE, head);
    write_lines(page, "del", old, head, old.count - tail);
    write_lines(page, "ins", new, head, new.count - tail);
    write_lines(page, "span", new, new.count - tail, new.count - tail + LINES_ROUND_CHANGE);
    html(page, "</pre>\n");
}

static const char *data_address(Arena *arena, const char *type, Bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Stream out = {0};
    stream_printf(&out, "data:%s;base64,", type);
    for (size_t at = 0; at < bytes.size; at += 3) {
        unsigned group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < bytes.size ? (unsigned char)bytes.start[i] : 0);
        for (size_t i = 0; i < 4; i++)
            stream_byte(&out, at + i <= bytes.size ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    return stream_close(&out, arena);
}

static bool look_alike(const World *a, const World *b)
{
    if (a == b)
        return true;
    if (!a || !b)
        return false;
    return a->any_robot == b->any_robot && a->any_heading == b->any_heading && world_same_layout(a, b);
}

static const char *address_of(Gallery *gallery, WorldView view)
{
    ARRAY_EACH (const Picture, each, gallery->drawn)
        if (each->view.outcome == view.outcome && each->view.is_goal == view.is_goal &&
            look_alike(each->view.world, view.world) && look_alike(each->view.goal, view.goal))
            return each->address;
    view.coordinates = true;
    int pixels = MAX(view.world->width, view.world->height) * SQUARE_PIXELS + MARGIN_PIXELS;
    Bytes png = pictures_world_png(gallery->arena, &view, MIN(pixels, MOST_PIXELS));
    return ARRAY_PUSH(gallery->arena, gallery->drawn, (Picture){view, data_address(gallery->arena, "image/png", png)})
        .address;
}

void html_picture(HtmlPage *page, WorldView view, const char *description)
{
    html(page, "<img alt=\"%s\" src=\"", description);
    stream_put(&page->out, address_of(page->gallery, view));
    html(page, "\">");
}

void html_figure(HtmlPage *page, WorldView view, const char *caption)
{
    html(page, "<figure><figcaption>%s</figcaption>", caption);
    html_picture(page, view, caption);
    html(page, "</figure>\n");
}

/* A board needs no goal file: every light is to be on. */
static const World *all_lit(Arena *arena, const World *board)
{
    World *goal = world_copy(arena, board);
    goal->any_robot = goal->any_heading = true;
    for (int i = 0; i < goal->width * goal->height; i++)
        if (goal->squares[i] == KAREL_LIGHT_OFF)
            goal->squares[i] = KAREL_LIGHT_ON;
    return goal;
}

void html_failure(HtmlPage *page, const Finding *finding)
{
    if (!finding->world || !finding->left)
        return;
    const World *goal = goal_nearest(finding->goals, finding->left);
    html(page, "<div class=\"pictures\">\n");
    html_figure(page, (WorldView){.world = finding->world}, _("At the start"));
    html_figure(page, (WorldView){goal ? goal : all_lit(page->gallery->arena, finding->world), .is_goal = true},
                _("What was wanted"));
    html_figure(page, (WorldView){finding->left, goal, .outcome = finding->outcome}, _("What the program left"));
    html(page, "</div>\n");
    if (finding->counterexample)
        html(page, "<p><a download=\"%s.txt\" href=\"%s\">%s</a></p>\n", exercise_file_stem(page->arena, finding->name),
             data_address(page->arena, "text/plain", text_bytes(finding->counterexample)),
             _("Save this world, to try it in karelc"));
}
