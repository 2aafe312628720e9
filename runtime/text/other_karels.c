#include "runtime/text/text.h"

#include <stdint.h>

/* A pupil's mistake or two must never be enough. */
enum { SIGNS_NEEDED = 3, MOST_LINES_READ = 500 };

/* The lists are of line openings, with commas between. Signs and vetoes are loose keys. */
struct OtherKarel {
    const char *error, *advice;
    const char *signatures; /* one is enough */
    const char *signs;      /* several different ones are needed; at most 64 */
    const char *vetoes;     /* our words that it lacks: one rules its signs out */
};

static const char OUR_WORDS[] = "krok,vlevo-vbok,vlevo vbok,poloz,zvedni,opakuj,dokud,kdyz,konec,prikaz";
static const char LANGUAGE_ADVICE[] =
    N_("karelc speaks Robotín, and Karel in English (STEP, LEFT, PUT, PICK), Spanish (AVANZA, IZQUIERDA, PON, RECOGE) "
       "and Czech (KROK, VLEVO-VBOK, POLOZ, ZVEDNI)");
static const char WORLD_ADVICE[] = N_("karelc reads a world drawn as rows of squares, like '>..X', or a .K99 project");

/* The first that fits is taken. */
static const OtherKarel others[] = {
    {N_("this is Robot Karel's own save, which karelc does not read"),
     N_("open it in Robot Karel, export it to K99, and give karelc that file"), .signatures = "Karel1.0%0A"},
    {N_("this is a world of omegaUp's Karel, in XML"), WORLD_ADVICE, .signatures = "<ejecucion"},
    {N_("this is a world of the German Robot Karol"), WORLD_ADVICE,
     .signatures = "KarolVersion1Deutsch,KarolVersion2Deutsch,KarolVersion3.0"},
    {N_("this program is for omegaUp's Karel, in its Pascal form"), LANGUAGE_ADVICE,
     .signatures = "iniciar-programa,inicia-ejecucion,inicia-ejecución,define-nueva-instruccion"},
    {N_("this program is for omegaUp's Karel, in its Java form"), LANGUAGE_ADVICE, .signatures = "class program"},
    {N_("this program is for the German Robot Karol"), LANGUAGE_ADVICE,
     .signs = "schritt,linksdrehen,rechtsdrehen,hinlegen,aufheben,markesetzen,markeloschen,wiederhole,solange,wenn,"
              "sonst,anweisung,bedingung,programm,beenden,schnell,langsam,wahr,falsch,*wiederhole,*solange,*wenn,"
              "*anweisung,*bedingung,*programm,endewiederhole,endesolange,endewenn,endeanweisung",
     .vetoes = OUR_WORDS},
    {N_("this program is for Karel 3D"), LANGUAGE_ADVICE,
     .signs = "*dokud,*kdyz,*udelej,*opakuj,udelej,tak,oznac,odznac,podminka,pravda,nepravda",
     .vetoes = "vlevo-vbok,vlevo vbok,konec jinak"},
    {N_("this program is for a Slovak Karel"), LANGUAGE_ADVICE,
     .signs = "koniec,kym,ak,ked,inak,vlavo,zdvihni,rychlo,pomaly,*kym,*ak,urob,*urob",
     .vetoes = "konec,kdyz,dokud,vlevo-vbok,zvedni"},
    {N_("this program is for xKarel"), LANGUAGE_ADVICE,
     .signs = "procedure,{,},while iswall,while not iswall,if iswall,if not iswall", .vetoes = OUR_WORDS},
    {N_("this program is for another English Karel"), LANGUAGE_ADVICE,
     .signatures = "beginning-of-program,import stanford.karel,from karel.stanfordkarel,from stanfordkarel",
     .signs = "step,move,left,turn,turnleft,put,place,pick,putbeeper,pickbeeper,turnoff,repeat,iterate,for,while,until,"
              "if,else,begin,end,def,define,function,void",
     .vetoes = OUR_WORDS},
};

static bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/* Which of the list opens the text, or -1. "step" does not open "stepan", but an escape like %0A ends a word. */
static int opening(const char *list, const char *text)
{
    for (int index = 0; list && *list; index++) {
        size_t length = strcspn(list, ",");
        if (strncasecmp(text, list, length) == 0 && (!is_letter(text[length]) || memchr(list, '%', length)))
            return index;
        list += length + (list[length] == ',');
    }
    return -1;
}

Sighting other_karel_by_signature(const Source *source)
{
    int lines = 0;
    for (Span line = {0}; lines < MOST_LINES_READ && source_next_line(source, &line); lines++) {
        const char *text = line.start + strspn(line.start, " \t");
        for (int i = 0; i < COUNT_OF(others); i++)
            if (opening(others[i].signatures, text) >= 0)
                return (Sighting){&others[i], span_trim(line)};
    }
    return (Sighting){0};
}

Sighting other_karel_by_words(Arena *arena, const Source *source, bool (*is_ours)(Span line, void *context),
                              void *context)
{
    struct {
        uint64_t signs;
        Span first;
        bool vetoed;
    } seen[COUNT_OF(others)] = {0};
    int lines = 0;
    for (Span line = {0}; lines < MOST_LINES_READ && source_next_line(source, &line); lines++) {
        const char *key = span_loose_key(arena, line);
        for (int i = 0; i < COUNT_OF(others); i++) {
            seen[i].vetoed |= opening(others[i].vetoes, key) >= 0;
            int sign = opening(others[i].signs, key);
            if (sign < 0 || is_ours(span_trim(line), context))
                continue;
            seen[i].first = seen[i].signs ? seen[i].first : span_trim(line);
            seen[i].signs |= UINT64_C(1) << sign;
        }
    }
    for (int i = 0; i < COUNT_OF(others); i++)
        if (!seen[i].vetoed && __builtin_popcountll(seen[i].signs) >= SIGNS_NEEDED)
            return (Sighting){&others[i], seen[i].first};
    return (Sighting){0};
}

bool other_karel_report(Sighting sighting, Diagnostics *diagnostics)
{
    report_error(diagnostics, sighting.line, "%s", _(sighting.karel->error));
    report_help(diagnostics, "%s", _(sighting.karel->advice));
    return false;
}
