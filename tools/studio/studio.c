#include "tools/studio/studio.h"

#include "runtime/view/window.h"
#include "tools/studio/arrivals.h"

#include <math.h>

enum {
    GO_BACK,
    DISMISS,
    DROP_WARNING,
    LIST_LANGUAGES,
    USE_LANGUAGE,
    FULL_SCREEN,
    CHANGE_TEXT_SIZE,
    SHOW_ALL_CONTROLS,
    OPEN_DROPPED,
    QUIT
};
enum { MOST_TEXT_STEPS = 10 };

static const struct {
    const char *code, *name;
} languages[] = {{"cs", "Čeština"}, {"en", "English"}, {"es", "Español"}};

static const Page *top_page(const Studio *studio)
{
    return &studio->pages.items[studio->pages.count - 1];
}

static void show_top(Studio *studio)
{
    const Page *page = top_page(studio);
    if (page->show)
        page->show(page->self);
}

void studio_push(Studio *studio, Page page)
{
    ARRAY_PUSH(studio->arena, studio->pages, page);
    ui_focus(&studio->ui, NULL);
    show_top(studio);
}

static void pop(Studio *studio)
{
    Page page = studio->pages.items[--studio->pages.count];
    if (page.close)
        page.close(page.self);
    arena_free(page.arena);
    ui_focus(&studio->ui, NULL);
}

/* The last page stays when the studio is done, for there may be one more frame. */
static void close_pages(Studio *studio, bool top_may_close)
{
    for (; studio->pages.count > studio->pages_to_keep; top_may_close = false) {
        const Page *page = top_page(studio);
        if (!top_may_close && page->may_close && !page->may_close(page->self))
            return;
        if (studio->pages.count == 1) {
            studio->ui.done = true;
            return;
        }
        pop(studio);
    }
    show_top(studio);
    handler_run(studio->then);
}

void studio_keep_pages(Studio *studio, int count, Handler then)
{
    studio->pages_to_keep = count;
    studio->then = then;
    close_pages(studio, false);
}

void studio_back(Studio *studio)
{
    studio_back_then(studio, (Handler){0});
}

void studio_back_then(Studio *studio, Handler then)
{
    studio_keep_pages(studio, studio->pages.count - 1, then);
}

void studio_to_map_then(Studio *studio, Handler then)
{
    studio_keep_pages(studio, 1, then);
}

void studio_go_on(Studio *studio)
{
    close_pages(studio, true);
}

static void dismiss(Studio *studio)
{
    arena_free(studio->message_arena);
    studio->message_arena = NULL;
    studio->choosing_language = false;
}

void studio_say(Studio *studio, const char *heading, const char *text)
{
    Arena *arena = arena_new();
    studio->heading = arena_text(arena, heading);
    studio->message = arena_text(arena, text);
    dismiss(studio);
    studio->message_arena = arena;
}

const char *error_in_words(Arena *arena, const Diagnostic *error)
{
    const char *text = sentence_at_line(arena, span_line(error->span), diagnostic_summary(arena, error));
    return error->span.source ? arena_printf(arena, "%s\n%s", file_base_name(error->span.source->name), text) : text;
}

void studio_say_error(Studio *studio, const char *heading, const Diagnostics *diagnostics)
{
    studio_say(studio, heading, error_in_words(diagnostics->arena, diagnostics_first_error(diagnostics)));
}

const char *cannot_save(Arena *arena, const char *path)
{
    return arena_printf(arena, _("Cannot save %s: %s"), path, file_error_cause());
}

void studio_show_file(const char *path)
{
    Arena *arena = arena_new();
    const char *real = file_real_path(arena, path);
    if (real)
        window_show_file(real);
    arena_free(arena);
}

static void keep_text_size(Studio *studio)
{
    if (studio->ui.text_size != notes_number(&studio->pupil.settings, "text-size", 0))
        notes_set_number(&studio->pupil.settings, "text-size", studio->ui.text_size);
}

static void run(void *target, int command, int value)
{
    Studio *studio = target;
    switch (command) {
    case GO_BACK: studio_back(studio); break;
    case DROP_WARNING: studio->warning = NULL; break;
    case QUIT:
        dismiss(studio);
        studio_keep_pages(studio, 0, (Handler){0});
        break;
    case OPEN_DROPPED: studio->open.files(studio, studio->dropped); break;
    case LIST_LANGUAGES: studio->choosing_language = true; break;
    case FULL_SCREEN: window_toggle_full_screen(); break;
    case CHANGE_TEXT_SIZE:
        ui_change_text_size(&studio->ui, value);
        keep_text_size(studio);
        break;
    case SHOW_ALL_CONTROLS:
        notes_set_number(&studio->pupil.settings, ALL_CONTROLS,
                         !notes_number(&studio->pupil.settings, ALL_CONTROLS, 0));
        break;
    case USE_LANGUAGE:
        messages_use_language(languages[value].code);
        notes_set(&studio->pupil.settings, "language", languages[value].code);
        show_top(studio);
        dismiss(studio);
        break;
    default: dismiss(studio);
    }
}

static bool is_spoken(int language)
{
    return strcmp(languages[language].code, messages_language()) == 0;
}

/* One that is too long, such as a mistake's sentence, is smaller and wraps. The bar grows into the page for it. */
static void draw_title(Layout *page, Rect place, Pen pen, const char *title)
{
    Ui *ui = page->ui;
    Pen small = ui_bold(ui, TEXT_NORMAL, WHITE);
    int height = ui_paragraph_height(small, place.width, title);
    if (font_width(pen, title) <= place.width || height > 3 * place.height) {
        ui_label(ui, place, pen, ALIGN_LEFT, title);
        return;
    }
    canvas_fill(&ui->canvas, layout_next(page, MAX(0, height - place.height)), ui->bar_colour);
    Layout lines =
        ui_column(ui, (Rect){place.x, place.y + MAX(0, place.height - height) / 2, place.width, height}, GAP_NONE);
    layout_text(&lines, small, title);
}

void studio_bar(Studio *studio, Rect *area, const char *title, Button *buttons, int count)
{
    Ui *ui = &studio->ui;
    Layout page = ui_column(ui, *area, GAP_NONE);
    Rect bar = layout_next(&page, ui->size.control + 2 * ui->size.tight_gap);
    canvas_fill(&ui->canvas, bar, ui->bar_colour);
    Layout row = ui_row(ui, ui_inset(ui, bar, GAP_TIGHT), GAP_TIGHT);
    if (studio->pages.count > 1)
        layout_button(&row, &(Button){"←", studio->pages.count == 2 ? N_("Map") : N_("Go back"), .name = "go back",
                                      .handler = {run, studio, GO_BACK, 0}, BUTTON_ON_DARK, .key = SDLK_ESCAPE});
    Button language = {"⚙", .name = "language", {run, studio, LIST_LANGUAGES, 0}, BUTTON_ON_DARK};
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (is_spoken(i))
            language.text = languages[i].name;
    layout_last_button(&row, &language);
    /* The buttons lose their labels before the title is cut, unless it is very long. */
    Pen pen = ui_bold(ui, TEXT_HEADING, WHITE);
    int room = row.rest.width - MIN((int)font_width(pen, title), ui->size.pane) - 2 * ui->size.gap;
    for (int i = 0; i < count && ui_row_width(ui, buttons, count) > room; i++)
        buttons[i].icon_only = true;
    ui_button_row(ui, layout_last(&row, ui_row_width(ui, buttons, count)), buttons, count, 0);
    layout_space(&row, GAP_NORMAL);
    draw_title(&page, row.rest, pen, title);
    *area = page.rest;
    ui->title = arena_printf(ui->arena, "%s - karelc", title);
}

Layout studio_page(Studio *studio, Rect area, const char *title)
{
    Ui *ui = &studio->ui;
    studio_bar(studio, &area, title, NULL, 0);
    return ui_column(ui, rect_middle(ui_inset(ui, area, GAP_WIDE), ui->size.page), GAP_NORMAL);
}

void draw_message(Ui *ui, const char *heading, const char *text, Handler dismiss)
{
    ui_question(ui, heading, text, &(Button){.label = N_("OK"), .handler = dismiss, BUTTON_PRIMARY}, 1, dismiss);
}

void draw_stars(Ui *ui, Rect rect, int stars)
{
    Spot centre = rect_centre(rect);
    ui_mirror_words(ui, rect, arena_printf(ui->arena, "★%d", stars));
    for (int i = 0; i < MOST_STARS; i++) {
        Spot at = {centre.x + (i - 1) * rect.height, centre.y};
        canvas_star(&ui->canvas, at, rect.height * 0.5, 0, i < stars ? AMBER : FAINT);
        if (i >= stars)
            canvas_star(&ui->canvas, at, rect.height * 0.36, 0, WHITE);
    }
}

static void draw_languages(Studio *studio, Ui *ui)
{
    Handler done = {run, studio, DISMISS, 0};
    Button sizes[] = {
        {"−", N_("Smaller"), .handler = {run, studio, CHANGE_TEXT_SIZE, -1}},
        {"+", N_("Larger"), .handler = {run, studio, CHANGE_TEXT_SIZE, 1}},
        {"▭", N_("Full screen"), .handler = {run, studio, FULL_SCREEN, 0}},
    };
    int width = MAX(ui->size.dialog, ui_row_width(ui, sizes, COUNT_OF(sizes)) + ui->size.side / 2);
    Layout column = ui_dialog_begin(ui, width, _("Settings"), done);
    Layout choices = ui_column(ui, layout_next(&column, ui->size.item), GAP_NORMAL);
    layout_remark(&column, _("The texts were written and translated by a language model. No person has checked them."));
    Layout switches = ui_row(ui, layout_next(&column, ui->size.control), GAP_TIGHT);
    /* Done is drawn first, so that it has the focus. */
    Layout foot = ui_row(ui, layout_next(&column, ui->size.control), GAP_TIGHT);
    layout_last_button(&foot, &(Button){.label = N_("Done"), .handler = done, BUTTON_PRIMARY});
    ui_button_row(ui, foot.rest, sizes, COUNT_OF(sizes), COUNT_OF(sizes));
    layout_button(&switches,
                  &(Button){notes_number(&studio->pupil.settings, ALL_CONTROLS, 0) ? "☑" : "☐",
                            N_("Show all buttons from level 1"), .handler = {run, studio, SHOW_ALL_CONTROLS, 0}});
    for (int i = 0; i < COUNT_OF(languages); i++)
        ui_button(ui, layout_cell(&choices, i, COUNT_OF(languages), ui->size.item),
                  &(Button){is_spoken(i) ? "✓" : NULL, .text = languages[i].name,
                            .handler = {run, studio, USE_LANGUAGE, i}, .lit = is_spoken(i)});
    ui_dialog_end(&column);
}

static void take_dropped(Studio *studio, Paths paths)
{
    dismiss(studio);
    const Page *page = top_page(studio);
    if (page->take_files && page->take_files(page->self, paths))
        return;
    studio->dropped = paths_copy(studio->arena, paths);
    studio_to_map_then(studio, (Handler){run, studio, OPEN_DROPPED, 0});
}

static bool listen(void *studio, const Event *event)
{
    if (event->kind == EVENT_DROP)
        take_dropped(studio, event->paths);
    else if (event->kind == EVENT_CLOSE)
        run(studio, QUIT, 0);
    return event->kind == EVENT_DROP || event->kind == EVENT_CLOSE;
}

/* Returns the room that is left for the page. */
static Rect draw_warning(Studio *studio, Ui *ui)
{
    if (!studio->warning)
        return ui->page;
    Button done = {.label = N_("I see"), .handler = {run, studio, DROP_WARNING, 0}};
    int button_width = studio->warning_kind == NOTE_ERROR ? 0 : ui_button_width(ui, &done);
    int width = ui->page.width - button_width - 3 * ui->size.tight_gap;
    int height = MAX(ui->size.control, ui_note_height(ui, width, _(studio->warning)));
    Layout page = ui_column(ui, ui->page, GAP_NONE);
    Layout row = ui_row(ui, ui_inset(ui, layout_last(&page, height + 2 * ui->size.tight_gap), GAP_TIGHT), GAP_TIGHT);
    if (button_width)
        layout_last_button(&row, &done);
    ui_note(ui, row.rest, studio->warning_kind, _(studio->warning));
    return page.rest;
}

static void draw(void *self, Ui *ui)
{
    Studio *studio = self;
    canvas_fill(&ui->canvas, ui->canvas.clip, BACKDROP);
    ui_listen(ui, listen, studio);
    top_page(studio)->draw(top_page(studio)->self, ui, draw_warning(studio, ui));
    if (!ui->in_browser)
        ui_shortcut(ui, SDLK_q, true, (Handler){run, studio, QUIT, 0});
    if (studio->message_arena)
        draw_message(ui, studio->heading, studio->message, (Handler){run, studio, DISMISS, 0});
    else if (studio->choosing_language)
        draw_languages(studio, ui);
    text_pane_draw_menu(ui);
}

static double tick(void *self, double seconds)
{
    Studio *studio = self;
    Page page = *top_page(studio);
    double rest = page.tick ? page.tick(page.self, seconds) : INFINITY;
    return top_page(studio)->self == page.self ? rest : tick(studio, 0);
}

static bool look(void *self)
{
    enum { SECONDS_BETWEEN_TRIES = 3 };
    Studio *studio = self;
    if (system_seconds() > studio->next_try_to_save) {
        pupil_keep_progress(&studio->pupil);
        studio->next_try_to_save = system_seconds() + SECONDS_BETWEEN_TRIES;
    }
    const Page *page = top_page(studio);
    return page->look && page->look(page->self);
}

void studio_open(Studio *studio, Openers openers)
{
    *studio = (Studio){.ui = {.screen = {studio, draw, tick, look}}, .open = openers, .arena = arena_new()};
    pupil_open(&studio->pupil);
    const char *language = notes_get(&studio->pupil.settings, studio->arena, "language");
    if (language)
        messages_use_language(language);
    studio->ui.text_size =
        MIN(MOST_TEXT_STEPS, MAX(-MOST_TEXT_STEPS, notes_number(&studio->pupil.settings, "text-size", 0)));
}

void studio_close(Studio *studio)
{
    keep_text_size(studio);
    while (studio->pages.count > 0)
        pop(studio);
    dismiss(studio);
    ui_free(&studio->ui);
    pupil_close(&studio->pupil);
    arena_free(studio->arena);
}

NameField name_field_new(Arena *arena, Ui *ui, const char *text, Handler done)
{
    TextPane *pane = text_field_new(arena, TEXT_ONE_LINE, "name", text);
    pane->on_enter = done;
    document_select(pane->document, 0, document_size(pane->document));
    ui_focus(ui, pane);
    return (NameField){pane, NULL};
}

const char *name_field_text(const NameField *field, Arena *arena)
{
    const Source *source = &field->pane->document->source;
    Span name = span_trim((Span){source, source->text, source->end});
    return unicode_printable(arena, name.start, name.end);
}

void name_field_draw(NameField *field, Layout *column, const char *question)
{
    Ui *ui = column->ui;
    layout_text(column, ui_bold(ui, TEXT_NORMAL, INK), question);
    Layout row = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    layout_last_button(
        &row, &(Button){.label = N_("OK"), .handler = field->pane->on_enter, BUTTON_PRIMARY, .least_width = 80});
    text_pane_draw(field->pane, ui, row.rest);
    if (field->problem)
        layout_note(column, NOTE_WARNING, field->problem);
}
