#include "runtime/launch/launch.h"

#include "runtime/base/version.h"
#include "runtime/run/report.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>

enum { OPERAND = 1, FIRST_LONG_CODE = 256 };

static const Option common_options[] = {
    {.name = "help", .letter = 'h', .kind = OPTION_FLAG, .offset = offsetof(Arguments, help)},
    {.name = "version", .kind = OPTION_FLAG, .offset = offsetof(Arguments, version)},
    {0},
};

typedef struct {
    Diagnostics *diagnostics;
    Arena *arena;
    Span *words; /* one for each of argv, and one for the end */
    ARRAY(GivenOption) known;
    ARRAY(struct option) long_options;
    const char *letters;
} Parser;

static void quote_command_line(Parser *parser, int argc, char **argv)
{
    size_t size = 1;
    for (int i = 0; i < argc; i++)
        size += strlen(argv[i]) + 1;
    char *text = arena_alloc(parser->arena, size);
    Source *source = source_of_text(parser->arena, "<command line>", text);
    parser->words = ARENA_NEW(parser->arena, Span, argc + 1);
    for (int i = 0; i < argc; i++) {
        const char *word = i == 0 ? file_base_name(argv[0]) : argv[i];
        parser->words[i] = (Span){source, text, text + strlen(word)};
        for (; *word; word++)
            *text++ = (char)(*word == '\n' ? ' ' : *word);
        *text++ = ' ';
    }
    source->end = text;
    parser->words[argc] = (Span){source, text, text};
}

static bool takes_value(const Option *option)
{
    return option->kind != OPTION_FLAG && option->kind != OPTION_PICK;
}

static void learn(Parser *parser, const OptionGroup *group)
{
    for (const Option *option = group->options; option->name || option->letter; option++) {
        bool has_value = takes_value(option);
        if (option->name)
            ARRAY_PUSH(parser->arena, parser->long_options,
                       (struct option){option->name, has_value, NULL, FIRST_LONG_CODE + parser->known.count});
        if (option->letter) {
            const char *takes = has_value ? ":" : "";
            const char *optionally = option->kind == OPTION_CHOICE ? ":" : "";
            parser->letters =
                arena_printf(parser->arena, "%s%c%s%s", parser->letters, option->letter, takes, optionally);
        }
        ARRAY_PUSH(parser->arena, parser->known, (GivenOption){.option = option, .group = group});
    }
}

static const GivenOption *find(const Parser *parser, int code)
{
    if (code >= FIRST_LONG_CODE)
        return &parser->known.items[code - FIRST_LONG_CODE];
    ARRAY_EACH (const GivenOption, known, parser->known)
        if (code && known->option->letter == code)
            return known;
    return NULL;
}

static const char *name_of(const Parser *parser, const Option *option)
{
    return option->name ? arena_printf(parser->arena, "--%s", option->name)
                        : arena_printf(parser->arena, "-%c", option->letter);
}

static void store_choice(const Parser *parser, const GivenOption *given, const char *value, int *target)
{
    const char *const *choices = given->option->choices;
    for (int i = 0; choices[i]; i++)
        if (value ? strcasecmp(value, choices[i]) == 0 : !choices[i + 1]) {
            *target = i + 1;
            return;
        }
    const char *list = texts_joined(parser->arena, texts_of(choices), ", ");
    report_error(parser->diagnostics, given->span, _("%s takes one of: %s"), name_of(parser, given->option), list);
    report_suggestion(parser->diagnostics, value ? spelling_nearest(value, choices) : NULL);
}

static void store_count(const Parser *parser, const GivenOption *given, const char *value, long long *target)
{
    const Option *option = given->option;
    char *end = NULL;
    errno = 0;
    long long count = strtoll(value, &end, 10);
    if (end > value && !*end && errno == 0 && count >= option->least && count <= option->most)
        *target = count;
    else
        report_error(parser->diagnostics, given->span, _("%s takes a whole number from %lld to %lld"),
                     name_of(parser, option), option->least, option->most);
}

static void store_amount(const Parser *parser, const GivenOption *given, const char *value, double *target)
{
    char *end = NULL;
    double amount = strtod(value, &end);
    if (strcasecmp(value, "max") == 0)
        *target = INFINITY;
    else if (!*end && amount > 0)
        *target = amount;
    else
        report_error(parser->diagnostics, given->span, _("%s takes a number above 0, like 2 or 0.5, or 'max'"),
                     name_of(parser, given->option));
}

static void store(const Parser *parser, const GivenOption *given, const char *value)
{
    void *target = (char *)given->group->target + given->option->offset;
    switch (given->option->kind) {
    case OPTION_FLAG: *(bool *)target = true; break;
    case OPTION_PICK: *(int *)target = (int)given->option->least; break;
    case OPTION_TEXT: *(const char **)target = value; break;
    case OPTION_PATHS: ARRAY_PUSH(parser->arena, *(Paths *)target, value); break;
    case OPTION_CHOICE: store_choice(parser, given, value, target); break;
    case OPTION_COUNT: store_count(parser, given, value, target); break;
    case OPTION_AMOUNT: store_amount(parser, given, value, target); break;
    }
}

static void refuse_unknown(const Parser *parser, Span word)
{
    const char *typed = span_quote(parser->arena, span_before(word, '='));
    report_error(parser->diagnostics, word, _("there is no option '%s' here"), typed);
    Spelling spelling = {.typed = typed + strspn(typed, "-")};
    ARRAY_EACH (const GivenOption, known, parser->known)
        if (known->option->name)
            spelling_consider(&spelling, known->option->name, name_of(parser, known->option));
    report_suggestion(parser->diagnostics, spelling.meant);
    if (!spelling.meant)
        report_help(parser->diagnostics, _("--help lists the options"));
}

static void refuse(const Parser *parser, Span word)
{
    const GivenOption *known = find(parser, optopt);
    if (!known)
        refuse_unknown(parser, word);
    else if (takes_value(known->option))
        report_error(parser->diagnostics, word, _("%s needs a value after it"), name_of(parser, known->option));
    else
        report_error(parser->diagnostics, word, _("%s takes no value"), name_of(parser, known->option));
}

Arguments options_parse(int argc, char **argv, int first, const OptionGroup *groups, Diagnostics *diagnostics)
{
    Arguments arguments = {0};
    Parser parser = {.diagnostics = diagnostics, .arena = diagnostics->arena, .letters = "-:"};
    quote_command_line(&parser, argc, argv);
    arguments.end = parser.words[argc];
    OptionGroup common = {common_options, &arguments};
    learn(&parser, &common);
    for (; groups->options; groups++)
        learn(&parser, groups);
    ARRAY_PUSH(parser.arena, parser.long_options, (struct option){0});

    int refused_at = 0;
    for (int at = optind = first, code;
         (code = getopt_long(argc, argv, parser.letters, parser.long_options.items, NULL)) != -1; at = optind) {
        Span span = {parser.words[at].source, parser.words[at].start, parser.words[optind > at ? optind - 1 : at].end};
        const GivenOption *known = find(&parser, code);
        if (code == OPERAND) {
            ARRAY_PUSH(parser.arena, arguments.operands, (Operand){optarg, span});
        } else if (known && at != refused_at) {
            GivenOption given = {known->option, known->group, span, optarg};
            store(&parser, &given, optarg);
            if (known->group != &common)
                ARRAY_PUSH(parser.arena, arguments.given, given);
        } else if (at != refused_at) { /* getopt reads "-json" as four options; that is one mistake. */
            refuse(&parser, span);
            refused_at = at;
        }
    }
    for (; optind < argc; optind++)
        ARRAY_PUSH(parser.arena, arguments.operands, (Operand){argv[optind], parser.words[optind]});
    return arguments;
}

static bool value_follows(const char *word, const Option *const *tables)
{
    for (; *tables; tables++) {
        for (const Option *option = *tables; option->name || option->letter; option++) {
            if (!option->name)
                continue;
            bool is_long = word[1] == '-';
            if (is_long && strcmp(word + 2, option->name) == 0)
                return takes_value(option);
            if (!is_long && word[1] == option->letter && !word[2])
                return takes_value(option);
        }
    }
    return false;
}

int options_first_operand(int argc, char **argv, const Option *const *tables)
{
    int at = 1;
    while (at < argc && argv[at][0] == '-' && argv[at][1] && strcmp(argv[at], "--") != 0)
        at += 1 + value_follows(argv[at], tables);
    return at < argc ? at : argc;
}

void options_refuse_extra(const Arguments *arguments, int most, Diagnostics *diagnostics)
{
    if (arguments->operands.count <= most || diagnostics->errors)
        return;
    report_error(diagnostics, arguments->operands.items[most].span, _("this is one file too many"));
    report_help(diagnostics, _("a name with spaces in it needs quotes round it"));
}

const char *options_operand(const Arguments *arguments, int index)
{
    return index < arguments->operands.count ? arguments->operands.items[index].text : NULL;
}

#define AT(field) .offset = offsetof(RunOptions, field)

const Option io_options[] = {
    {.name = "encoding", .kind = OPTION_TEXT, AT(encoding)},
    {.name = "json", .kind = OPTION_FLAG, AT(json)},
    {.name = "force", .kind = OPTION_FLAG, AT(force)},
    {0},
};

const Option rules_options[] = {
    {.name = "immediate", .kind = OPTION_PICK, AT(mode), .least = MODE_IMMEDIATE},
    {.name = "normal", .kind = OPTION_PICK, AT(mode), .least = MODE_NORMAL},
    {.name = "max-steps", .kind = OPTION_COUNT, AT(max_steps), .most = MOST_STEPS},
    {.name = "max-depth", .kind = OPTION_COUNT, AT(max_depth), .most = MOST_DEPTH},
    {0},
};

const Option view_options[] = {
    {.name = "headless", .kind = OPTION_FLAG, AT(headless)}, {.name = "goal", .kind = OPTION_PATHS, AT(goals)},
    {.name = "speed", .kind = OPTION_AMOUNT, AT(speed)},     {.name = "paused", .kind = OPTION_FLAG, AT(paused)},
    {.name = "close", .kind = OPTION_FLAG, AT(close)},       {.name = "png", .kind = OPTION_TEXT, AT(png)},
    {.name = "gif", .kind = OPTION_TEXT, AT(gif)},           {0},
};

const char *run_options_help(void)
{
    return _("  --headless, --json        no window; print the result as text, or as JSON\n"
             "  --speed N|max             actions a second in the window (1)\n"
             "  --paused, --close         open the window paused; close it at the end\n"
             "  --png FILE, --gif FILE    draw the final world, or the whole run\n"
             "  --force                   let an output replace an edited or unrelated file\n"
             "  --goal FILE               check the final world; of several goals, any will do\n"
             "  --immediate, --normal     Robotín's mode, whatever the board says\n"
             "  --max-steps N             end a longer run; --max-depth N limits open calls\n"
             "  --encoding NAME           for files that are not UTF-8\n");
}

int arguments_answer(const Arguments *arguments, const char *help, const RunOptions *options,
                     const Diagnostics *diagnostics)
{
    if (arguments->help)
        fputs(help, stdout);
    else if (arguments->version)
        puts("karelc " KARELC_VERSION);
    else
        return diagnostics->errors ? report_errors(diagnostics, options->json) : -1;
    return finish_output(stdout, STATUS_SUCCESS);
}
