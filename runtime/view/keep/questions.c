/* What the user is told and asked about a kept file. */
#include "runtime/view/keep/kept_file.h"

#include <errno.h>

enum { ANSWER, CHOOSE, SHOW_LACKING };

static void show_lacking(KeptFile *file)
{
    Arena *arena = arena_new();
    Span lacking = kept_file_lacking(file, arena);
    if (lacking.start && file->holder.select) {
        const char *text = lacking.source->text;
        file->holder.select(file->holder.self, (int)(lacking.start - text), (int)(lacking.end - text));
    }
    arena_free(arena);
}

static void run(void *target, int command, int answer)
{
    KeptFile *file = target;
    if (command == CHOOSE) {
        file->phase = PHASE_CHOOSING;
        return;
    }
    if (command == SHOW_LACKING)
        show_lacking(file);
    kept_file_answer(file, (KeptAnswer)answer);
}

static const char *name_of(const KeptFile *file, Arena *arena)
{
    return text_printable(arena, file_base_name(file->path));
}

static const char *trouble_in_words(const KeptFile *file, Arena *arena, KeptState trouble)
{
    const char *name = name_of(file, arena);
    if (trouble == KEPT_CONFLICT)
        return arena_printf(arena, _("Another program or window has changed %s. Your work here is not saved."), name);
    Span lacking = trouble == KEPT_LACKING ? kept_file_lacking(file, arena) : (Span){0};
    if (!lacking.start)
        return arena_printf(arena, _("Cannot save %s: %s"), name, kept_file_failure(file));
    return arena_printf(arena, _("%s is in the encoding %s, which has no '%s' (line %d). Your text is not saved."),
                        name, lacking.source->encoding, span_quote(arena, lacking), span_line(lacking));
}

void kept_file_draw_notice(KeptFile *file, Layout *column)
{
    Arena *arena = column->ui->arena;
    KeptState trouble = kept_file_trouble(file);
    if (trouble) {
        Button choose = {.label = N_("Choose what to do"), .handler = {run, file, CHOOSE, 0}, .style = BUTTON_PRIMARY};
        layout_last_notice(column, NOTE_ERROR, trouble_in_words(file, arena, trouble), &choose, 1);
    } else if (file->copy_error) {
        errno = file->copy_error;
        const char *cause = file_error_cause();
        layout_last_note(column, NOTE_ERROR,
                         arena_printf(arena, _("Cannot keep a spare copy of your work: %s. Save it often."), cause));
    } else if (!file->version->source && !file->options.saves_itself && kept_file_state(file) == KEPT_GONE) {
        const char *name = name_of(file, arena);
        layout_last_note(column, NOTE_WARNING,
                         arena_printf(arena, _("%s has been moved or deleted. Save to write it again."), name));
    }
    const KeptNews *news = kept_file_news(file);
    if (news)
        layout_last_note(column, news->kind, news->text);
}

typedef struct {
    KeptFile *file;
    const char *heading, *text;
    Button answers[4];
    int count;
} Question;

static Button *offer(Question *question, Button button, KeptAnswer answer)
{
    button.handler = (Handler){run, question->file, ANSWER, (int)answer};
    button.style = question->count == 0 ? BUTTON_PRIMARY : BUTTON_PLAIN;
    question->answers[question->count] = button;
    return &question->answers[question->count++];
}

/* Returns a sentence to add, or NULL. */
static const char *offer_ways_out(Question *question, KeptState trouble)
{
    if (trouble == KEPT_CONFLICT) {
        question->heading = _("There are two versions");
        offer(question, (Button){.label = N_("Keep both")}, ANSWER_KEEP_BOTH);
        offer(question, (Button){.label = N_("Only mine")}, ANSWER_KEEP_MINE);
        offer(question, (Button){.label = N_("Only the other")}, ANSWER_TAKE_THEIRS);
        return _("If you keep both, the other version gets a file of its own.");
    }
    question->heading = _("Your work is not saved");
    if (trouble == KEPT_LACKING) {
        offer(question, (Button){.label = N_("Save in UTF-8")}, ANSWER_USE_UTF8);
        offer(question, (Button){.label = N_("Show the character")}, ANSWER_CANCEL)->handler.command = SHOW_LACKING;
        return _("UTF-8 has every character, but some old programs cannot read it.");
    }
    offer(question, (Button){.label = N_("Try again")}, ANSWER_SAVE);
    offer(question, (Button){.label = N_("Save a copy")}, ANSWER_SAVE_COPY);
    const KeptNews *news = kept_file_news(question->file);
    return news && news->kind == NOTE_ERROR ? news->text : NULL;
}

void kept_file_draw_question(KeptFile *file, Ui *ui, ClosingAnswers words)
{
    if (file->phase != PHASE_CHOOSING)
        return;
    Question question = {.file = file};
    KeptState trouble = kept_file_trouble(file);
    if (trouble) {
        const char *more = offer_ways_out(&question, trouble);
        question.text = trouble_in_words(file, ui->arena, trouble);
        if (more)
            question.text = arena_printf(ui->arena, "%s\n%s", question.text, more);
    } else {
        question.heading = file->options.path
                               ? arena_printf(ui->arena, _("Save your changes to %s?"), name_of(file, ui->arena))
                               : _("Save the world?");
        offer(&question, words.save, ANSWER_SAVE);
    }
    if (file->on_closing.run && trouble != KEPT_CONFLICT)
        offer(&question, words.discard, ANSWER_DISCARD);
    Handler cancel = offer(&question, words.go_on, ANSWER_CANCEL)->handler;
    ui_question(ui, question.heading, question.text, question.answers, question.count, cancel);
}
