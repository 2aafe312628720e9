#include "tools/studio/text/file_questions.h"

#include "runtime/base/min_max.h"
#include "runtime/base/words.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/studio/text/notice.h"

#include <errno.h>
#include <string.h>

enum { FILE_ANSWER, FILE_ASK, FILE_ASK_ENCODING, FILE_READ_AS, FILE_SHOW_LACKING };

static const struct {
    const char *encoding, *label;
} encodings[] = {
    {"WINDOWS-1250", N_("Czech or Slovak, from Windows")},
    {"WINDOWS-1252", N_("Spanish, from Windows")},
    {"CP852", N_("Czech or Slovak, from DOS")},
    {"CP850", N_("Spanish, from DOS")},
    {"ISO-8859-2", N_("Czech or Slovak, from old Linux")},
    {"UTF-8", N_("Leave it as it is")},
    {"UTF-16LE", N_("Unicode, from Windows")},
    {"UTF-16BE", N_("Unicode, from other systems")},
};

static void run(void *target, int command, int value)
{
    TextFile *file = target;
    if (command == FILE_ASK) {
        file->question = text_file_trouble(file);
    } else if (command == FILE_ASK_ENCODING) {
        file->question = ASK_ENCODING;
    } else if (command == FILE_READ_AS) {
        text_file_read_as(file, encodings[value].encoding);
    } else if (command == FILE_ANSWER) {
        text_file_answer(file, (FileAnswer)value);
    } else {
        const Source *source = &file->document->source;
        Span lacking = version_lacking(source);
        text_file_answer(file, ANSWER_CANCEL);
        if (lacking.start)
            document_select(file->document, (int)(lacking.start - source->text), (int)(lacking.end - source->text));
    }
}

static Handler answer(TextFile *file, FileAnswer which)
{
    return (Handler){run, file, FILE_ANSWER, which};
}

static const char *name_of(const TextFile *file, Arena *arena)
{
    return text_printable(arena, file_base_name(file->options.path));
}

static const char *trouble_text(const TextFile *file, Arena *arena, FileQuestion trouble)
{
    const char *name = name_of(file, arena);
    if (trouble == ASK_CONFLICT)
        return arena_printf(arena, _("Another program or window has changed %s. Your text here is not saved."), name);
    Span lacking = trouble == ASK_LACKING ? version_lacking(&file->document->source) : (Span){0};
    if (!lacking.start)
        return arena_printf(arena, _("Cannot save %s: %s"), name, text_file_failure(file));
    return arena_printf(arena, _("%s is in the encoding %s, which has no '%s' (line %d). Your text is not saved."),
                        name, lacking.source->encoding, span_quote(arena, lacking), span_line(lacking));
}

void file_draw_notice(TextFile *file, Ui *ui, Rect *area)
{
    FileQuestion trouble = text_file_trouble(file);
    Button ask = {.label = N_("Choose what to do"), .handler = {run, file, FILE_ASK, 0}, .style = BUTTON_PRIMARY};
    errno = file->copy_error;
    const char *copy_failure = errno ? file_error_cause() : NULL;
    if (trouble)
        notice_draw(ui, area, NOTE_ERROR, trouble_text(file, ui->arena, trouble), &ask, 1);
    else if (copy_failure)
        notice_draw(
            ui, area, NOTE_ERROR,
            arena_printf(ui->arena, _("Cannot keep a spare copy of your text: %s. Save it often."), copy_failure), NULL,
            0);
    else if (file->lost && !file->options.saves_itself)
        notice_draw(ui, area, NOTE_WARNING,
                    arena_printf(ui->arena, _("%s has been moved or deleted. Save to write it again."),
                                 name_of(file, ui->arena)),
                    NULL, 0);
    Button again = {.label = N_("Choose another encoding"), .handler = {run, file, FILE_ASK_ENCODING, 0}};
    if (file->news && file->news_revision == file->document->revision)
        notice_draw(ui, area, file->news_is_bad ? NOTE_ERROR : NOTE_INFO, file->news, &again,
                    file->news_is_of_encoding && file->version->source);
}

/* The line with the most that an encoding can get wrong. */
static int telling_line(const Document *document)
{
    int best = 0;
    for (int line = 0, most = 0; line < document_line_count(document); line++) {
        Span text = document_span(document, document_line(document, line));
        int score = text.start < text.end;
        for (const char *at = text.start; at < text.end;) {
            int character = unicode_next(&at, text.end);
            score += character == UNICODE_STRAY_BYTE ? 10 : character > '~';
        }
        best = score > most ? line : best;
        most = score > most ? score : most;
    }
    return best;
}

static void ask_encoding(TextFile *file, Ui *ui)
{
    enum { CHOICE_HEIGHT = 56 };
    bool wide = strlen(file->version->bytes.start) < file->version->bytes.size;
    int number = telling_line(file->document);
    const Source *readings[COUNT_OF(encodings)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        bool fits = wide == (starts_with(encodings[i].encoding, "UTF-16"));
        readings[i] = fits ? version_decode(file->version, ui->arena, file->options.path, encodings[i].encoding) : NULL;
        count += readings[i] != NULL;
    }
    const char *heading =
        arena_printf(ui->arena, _("%s is not in UTF-8. Which line looks right?"), name_of(file, ui->arena));
    Rect room = ui_dialog(ui, 600, count * (CHOICE_HEIGHT + 6), heading, answer(file, ANSWER_CANCEL));
    int height = room.height / MAX(1, count);
    /* Enter takes the first, so that is the likeliest for the user's language. */
    bool spanish = strcmp(messages_language(), "es") == 0;
    for (int place = 0; place < COUNT_OF(encodings); place++) {
        int i = spanish && place < 4 ? place ^ 1 : place;
        if (!readings[i])
            continue;
        Span line = {0};
        for (int skipped = 0; skipped <= number && source_next_line(readings[i], &line);)
            skipped++;
        Rect card = cut_top(&room, height);
        cut_bottom(&card, scaled(ui, 6));
        const char *preview = line.start ? span_quote(ui->arena, span_trim(line)) : "";
        ui_card_button(
            ui, card,
            &(Button){.text = preview, .name = encodings[i].encoding, .handler = {run, file, FILE_READ_AS, i}});
        card = rect_inset(card, scaled(ui, 5));
        cut_left(&card, scaled(ui, GAP));
        ui_label(ui, cut_top(&card, card.height * 3 / 5), (Pen){scaled(ui, 17), INK, .mono = true}, ALIGN_LEFT,
                 preview);
        ui_label(ui, card, ui_pen(ui, 13, SOFT_INK), ALIGN_LEFT,
                 arena_printf(ui->arena, "%s (%s)", _(encodings[i].label), encodings[i].encoding));
    }
}

void file_draw_question(TextFile *file, Ui *ui)
{
    Arena *arena = ui->arena;
    FileQuestion question = file->question;
    if (question == ASK_ENCODING)
        ask_encoding(file, ui);
    if (question <= ASK_ENCODING)
        return;
    Handler cancel = answer(file, ANSWER_CANCEL);
    const char *heading = _("Your text is not saved");
    const char *text = question == ASK_UNSAVED ? NULL : trouble_text(file, arena, question);
    ARRAY(Button) answers = {0};
#define OFFER(words, action) ARRAY_PUSH(arena, answers, (Button){.label = (words), .handler = (action)})
    if (question == ASK_UNSAVED) {
        heading = arena_printf(arena, _("Save your changes to %s?"), name_of(file, arena));
        OFFER(N_("Save"), answer(file, ANSWER_SAVE));
    } else if (question == ASK_CONFLICT) {
        heading = _("There are two versions");
        text = arena_printf(arena, "%s\n%s", text, _("If you keep both, the other version gets a file of its own."));
        OFFER(N_("Keep both"), answer(file, ANSWER_KEEP_BOTH));
        OFFER(N_("Only mine"), answer(file, ANSWER_KEEP_MINE));
        OFFER(N_("Only the other"), answer(file, ANSWER_TAKE_THEIRS));
    } else if (question == ASK_LACKING) {
        text =
            arena_printf(arena, "%s\n%s", text, _("UTF-8 has every character, but some old programs cannot read it."));
        OFFER(N_("Save in UTF-8"), answer(file, ANSWER_USE_UTF8));
        OFFER(N_("Show the character"), ((Handler){run, file, FILE_SHOW_LACKING, 0}));
    } else {
        if (file->news_is_bad && file->news_revision == file->document->revision)
            text = arena_printf(arena, "%s\n%s", text, file->news);
        OFFER(N_("Try again"), answer(file, ANSWER_SAVE));
        OFFER(N_("Save a copy"), answer(file, ANSWER_SAVE_COPY));
    }
    if (file->closing && question != ASK_CONFLICT)
        OFFER(N_("Don't save"), answer(file, ANSWER_DISCARD));
    OFFER(N_("Go on writing"), cancel);
#undef OFFER
    answers.items[0].style = BUTTON_PRIMARY;
    ui_question(ui, heading, text, answers.items, answers.count, cancel);
}
