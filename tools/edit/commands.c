/* The actions and conditions come from runtime/base/commands.h, so a new one does not compile without its line here. */
#include "tools/edit/commands.h"

#include "runtime/text/messages.h"

static const char ACTION_STEP_HELP[] = N_("Take one step forward.");
static const char ACTION_FORWARD_HELP[] = N_("Take one step forward. At a wall, stay.");
static const char ACTION_TURN_RIGHT_HELP[] = N_("Turn right.");
static const char ACTION_TURN_LEFT_HELP[] = N_("Turn left.");
static const char ACTION_PUT_HELP[] = N_("Put a mark down on this square.");
static const char ACTION_PICK_HELP[] = N_("Pick a mark up from this square.");
static const char ACTION_SWITCH_HELP[] = N_("Switch the light on this square on or off.");
static const char ACTION_STOP_HELP[] = N_("End the whole program here.");

static const char SENSE_WALL_HELP[] = N_("There is a wall ahead.");
static const char SENSE_WALL_NOT_HELP[] = N_("There is no wall ahead.");
static const char SENSE_MARK_HELP[] = N_("There is a mark on this square.");
static const char SENSE_MARK_NOT_HELP[] = N_("There is no mark on this square.");
static const char SENSE_NORTH_HELP[] = N_("Karel faces north (up).");
static const char SENSE_NORTH_NOT_HELP[] = N_("Karel does not face north (up).");
static const char SENSE_SOUTH_HELP[] = N_("Karel faces south (down).");
static const char SENSE_SOUTH_NOT_HELP[] = N_("Karel does not face south (down).");
static const char SENSE_WEST_HELP[] = N_("Karel faces west (left).");
static const char SENSE_WEST_NOT_HELP[] = N_("Karel does not face west (left).");
static const char SENSE_EAST_HELP[] = N_("Karel faces east (right).");
static const char SENSE_EAST_NOT_HELP[] = N_("Karel does not face east (right).");
static const char SENSE_HOME_HELP[] = N_("Karel stands on his home square.");
static const char SENSE_HOME_NOT_HELP[] = N_("Karel does not stand on his home square.");

#define KAREL_ACTION(constant, name, word, ...) {WORD_ACTION, false, word, constant##_HELP, LINE_ACTION, constant},
#define KAREL_SENSE(constant, name, word, ...)                                 \
    {WORD_CONDITION, false, "JE " word, constant##_HELP, LINE_NONE, constant}, \
        {WORD_CONDITION, true, "NENI " word, constant##_NOT_HELP, LINE_NONE, constant},

static const LanguageCommand karel[] = {
    ACTION_TABLE(KAREL_ACTION, NO_ROW, KAREL_ACTION) /* and then: */
    {WORD_BLOCK, false, "OPAKUJ 4", N_("Repeat the lines up to KONEC so many times."), .line = LINE_REPEAT},
    {WORD_BLOCK, false, "DOKUD NENI ZED", N_("Repeat the lines up to KONEC while the condition holds."),
     .line = LINE_WHILE},
    {WORD_BLOCK, false, "KDYZ JE ZED", N_("Do the lines up to KONEC only if the condition holds."), .line = LINE_IF},
    {WORD_BLOCK, false, "JINAK", N_("Do the next lines if the condition does not hold."), .line = LINE_ELSE},
    {WORD_BLOCK, false, "KONEC", N_("End the block."), .line = LINE_END},
    {WORD_BLOCK, false, "PRIKAZ", N_("Teach Karel a new command. Its name alone then runs it."), .line = LINE_DEFINE},
    {WORD_BLOCK, false, "AZ JE ZED", N_("In place of a loop's KONEC: stop repeating once the condition holds."),
     .line = LINE_UNTIL},
    {WORD_BLOCK, false, "RYCHLE", N_("Play the lines up to POMALU without waiting."), .line = LINE_HURRY},
    {WORD_BLOCK, false, "POMALU", N_("End RYCHLE, and play at the usual speed again."), .line = LINE_SLOW},
    SENSE_TABLE(KAREL_SENSE, NO_ROW, KAREL_SENSE){0},
};

static const char SENSE_WALL_IF[] = N_("Do the next instruction only if there is a wall ahead.");
static const char SENSE_WALL_IF_NOT[] = N_("Do the next instruction only if there is no wall ahead.");
static const char SENSE_LIT_IF[] = N_("Do the next instruction only if there is a lit light ahead.");
static const char SENSE_LIT_IF_NOT[] = N_("Do the next instruction only if there is no lit light ahead.");
static const char SENSE_UNLIT_IF[] = N_("Do the next instruction only if there is an unlit light ahead.");
static const char SENSE_UNLIT_IF_NOT[] = N_("Do the next instruction only if there is no unlit light ahead.");

#define ROBOTIN_ACTION(constant, name, karel, word) {WORD_ACTION, false, word, constant##_HELP, LINE_NONE, constant},
#define ROBOTIN_SENSE(constant, name, karel, word)                         \
    {WORD_CONDITION, false, word "?", constant##_IF, LINE_NONE, constant}, \
        {WORD_CONDITION, true, "n" word "?", constant##_IF_NOT, LINE_NONE, constant},

static const LanguageCommand robotin[] = {
    ACTION_TABLE(NO_ROW, ROBOTIN_ACTION, ROBOTIN_ACTION) /* and then: */
    {WORD_BLOCK, false, "s1:", N_("Start a subroutine. Its name alone then runs it."), .line = LINE_DEFINE},
    SENSE_TABLE(NO_ROW, ROBOTIN_SENSE, ROBOTIN_SENSE){0},
};

const LanguageCommand *commands_of(const Analysis *analysis)
{
    return analysis->karel ? karel : robotin;
}

Word command_word(const Analysis *analysis, const LanguageCommand *command)
{
    return (Word){command->kind, analysis_spelt(analysis, command->text), .help = _(command->help)};
}

WordList edit_commands(const Analysis *analysis)
{
    WordList words = {0};
    for (const LanguageCommand *command = commands_of(analysis); command->text; command++)
        ARRAY_PUSH(analysis->arena, words, command_word(analysis, command));
    return words;
}
