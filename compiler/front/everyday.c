#include "compiler/front/everyday.h"

#include <stdint.h>

/* Czech, Slovak, Spanish and English, in that order, and first of all Karel's own word, if he has one. They have no
 * accents, and a phrase is written as one word: "turnleft" stands for "turn left", "turn_left" and "turnLeft()". */
const IdeaRow idea_rows[IDEA_COUNT] = {
    [IDEA_STEP] =
        {PART_LINE, "KROK", "a",
         "krok kroky kroku jdi jit bez vpred dopredu kupredu rovne krokvpred krokdopredu jdivpred jdidopredu "
         "jdirovne udelejkrok popojdi chod urobkrok "
         "avanza avanzar avance adelante paso pasos camina caminar anda andar mueve mover avanzaunpaso daunpaso "
         "step steps move forward forwards go walk moveforward goforward stepforward"},
    [IDEA_LEFT] = {PART_LINE, "VLEVO-VBOK", "i",
                   "vlevovbok vlevo doleva nalevo vlevobok dolevavbok otocvlevo otocdoleva otocsevlevo otocsedoleva "
                   "zatocvlevo zatocdoleva zahnivlevo zahnidoleva vlavo dolava vlavovbok vlavobok otocsavlavo "
                   "izquierda izq giraizquierda girarizquierda giraalaizquierda giraralaizquierda "
                   "left turnleft rotateleft"},
    [IDEA_RIGHT] = {PART_LINE, NULL, "d",
                    "vpravo doprava napravo vpravovbok vpravobok dopravavbok otocvpravo otocdoprava otocsevpravo "
                    "otocsedoprava zatocvpravo zatocdoprava zahnivpravo zahnidoprava otocsavpravo "
                    "derecha der giraderecha girarderecha giraaladerecha giraraladerecha "
                    "right turnright rotateright"},
    [IDEA_TURN] = {PART_LINE, NULL, NULL, "otoc otocse otocit zatoc zahni vbok otocsa gira girar giro turn rotate"},
    [IDEA_TURN_ROUND] = {PART_LINE, NULL, NULL, "celemvzad vlevovzad celomvzad mediavuelta turnaround turnround"},
    [IDEA_BACK] = {PART_LINE, NULL, NULL,
                   "vzad dozadu zpet zpatky couvni krokvzad krokzpet krokdozadu cuvni "
                   "atras retrocede retroceder back backward backwards stepback"},
    [IDEA_PUT] = {PART_LINE, "POLOZ", NULL,
                  "poloz polozit pokladej dej umisti oznac polozznacku dejznacku polozcihlu poloztehlu "
                  "pon poner deja dejar coloca colocar ponmarca ponermarca ponunamarca dejamarca dejazumbador "
                  "put place drop putdown putbeeper putmark putball"},
    [IDEA_PICK] = {PART_LINE, "ZVEDNI", NULL,
                   "zvedni zvednout seber sebrat vezmi vem vzit odeber odznac zvedniznacku seberznacku vezmiznacku "
                   "zdvihni zodvihni zober coge coger recoge recoger toma tomar agarra levanta quita "
                   "recogemarca recogermarca recogelamarca cogezumbador "
                   "pick take grab collect pickup pickbeeper pickmark takeball"},
    [IDEA_SWITCH] = {PART_LINE, NULL, "e",
                     "rozsvit zhasni prepni svetlo rozsviet zasviet "
                     "enciende encender prende prender apaga apagar ilumina iluminar luz light switch toggle"},
    [IDEA_STOP] =
        {PART_LINE, "STOP", NULL,
         "stop stuj zastav zastavse skonci vypni stoj alto para parar detente apagate halt exit quit turnoff"},
    [IDEA_HURRY] = {PART_LINE, "RYCHLE", NULL, "rychle zrychli rychlo rapido fast quick quickly"},
    [IDEA_SLOW] = {PART_LINE, "POMALU", NULL, "pomalu zpomal pomaly lento despacio slow slowly"},
    [IDEA_BEGIN] = {PART_LINE, NULL, NULL, "zacatek zacni tak pak potom zaciatok inicio entonces begin then do"},
    [IDEA_ELSE] = {PART_LINE, "JINAK", NULL,
                   "jinak konecjinak kdyzne pokudne jestline inak inac koniecinak sino else otherwise endelse"},
    [IDEA_END] =
        {PART_LINE, "KONEC", NULL,
         "konec hotovo konecprogramu konecopakovani konecprikazu konecpodminky koneccyklu koniec fin finsi finmientras "
         "end done endif endwhile endrepeat"},

    [IDEA_DEFINE] = {PART_OPENER, "PRIKAZ", NULL,
                     "prikaz procedura funkce definuj podprogram nauc funkcia "
                     "procedimiento funcion definir define def procedure function command void"},
    [IDEA_CALL] = {PART_OPENER, NULL, NULL, "zavolej volej spust proved zavolaj llama llamar ejecuta call run"},
    [IDEA_REPEAT] = {PART_OPENER, "OPAKUJ", NULL,
                     "opakuj opakovat opakovani zopakuj udelej delej cyklus smycka urob "
                     "repite repetir bucle repeat loop iterate for foriinrange"},
    [IDEA_WHILE] = {PART_OPENER, "DOKUD", NULL,
                    "dokud zatimco dokavad opakujdokud delejdokud kym dokym dokial opakujkym "
                    "mientras mientrasque repetirmientras while repeatwhile aslongas"},
    [IDEA_REPEAT_UNTIL] = {PART_OPENER, NULL, NULL,
                           "opakujaz opakujnez repetirhasta repetirhastaque repitehasta repitehastaque repeatuntil"},
    [IDEA_UNTIL] = {PART_OPENER, "AZ", NULL, "az nez hasta hastaque until till"},
    [IDEA_IF] = {PART_OPENER, "KDYZ", NULL, "kdyz pokud jestli jestlize kdyby paklize ak ked si cuando if when"},

    [IDEA_TIMES] = {PART_COUNT, "KRAT", NULL, "krat x razy veces vez times time"},
    [IDEA_FOREVER] = {PART_COUNT, NULL, NULL, "porad stale donekonecna dokola navzdy siempre porsiempre forever"},

    [IDEA_IS] = {PART_CONDITION, "JE", NULL,
                 "je jsi jsem bude vidis vidi stojis hay haya es esta estas is are thereis"},
    [IDEA_NOT] = {PART_CONDITION, "NENI", NULL,
                  "neni ne nejsi nejsem nebude nevidis nevidi nestojis zadna nenizadna nie no not isnt"},
    [IDEA_AND] = {PART_CONDITION, NULL, NULL, "a i azaroven zaroven aj y and"},
    [IDEA_NOR] = {PART_CONDITION, NULL, NULL, "ani ni nor"},
    [IDEA_OR] = {PART_CONDITION, NULL, NULL, "nebo anebo ci alebo o or"},
    [IDEA_FILLER] = {PART_CONDITION, NULL, NULL,
                     "karel tu tady zde tam na u otocen otoceny smer tak pak potom delej "
                     "un una ninguna el la al en aqui hacia orientado entonces hacer the at on here facing then do"},
    [IDEA_AHEAD] = {PART_CONDITION, NULL, NULL,
                    "vpredu vepredu predtebou predsebou prednim predemnou delante enfrente frente ahead front infront"},
    [IDEA_WALL] = {PART_CONDITION, "ZED", "p?",
                   "zed zdi stena prekazka mur pared muro bloqueado wall blocked frontisblocked"},
    [IDEA_NO_WALL] = {PART_CONDITION, NULL, "np?", "volno volnacesta libre despejado clear free frontisclear"},
    [IDEA_MARK] = {PART_CONDITION, "ZNACKA", NULL,
                   "znacka znacku znacce znacky marca zumbador juntoazumbador mark marker flag beeper beeperspresent "
                   "nexttoabeeper"},
    [IDEA_HOME] = {PART_CONDITION, "DOMOV", NULL, "domov doma dum domecek casa hogar home"},
    [IDEA_NORTH] = {PART_CONDITION, "SEVER", NULL, "sever norte north"},
    [IDEA_SOUTH] = {PART_CONDITION, "JIH", NULL, "jih juh sur south"},
    [IDEA_WEST] = {PART_CONDITION, "ZAPAD", NULL, "zapad oeste west"},
    [IDEA_EAST] = {PART_CONDITION, "VYCHOD", NULL, "vychod este east"},
    [IDEA_LIGHT] = {PART_CONDITION, NULL, NULL, "svetlo luz light"},
    [IDEA_LIT] = {PART_CONDITION, NULL, "le?", "sviti rozsviceno svieti encendida encendido prendida luzencendida lit"},
    [IDEA_UNLIT] = {PART_CONDITION, NULL, "la?", "zhasnuto zhasnute apagada apagado luzapagada unlit dark"},

    /* These are spelt nearly like a word above, and are no slip of it. The Slovak "pokiaľ" is both "if" and "while". */
    [IDEA_UNRELATED] = {PART_NONE, NULL, NULL, "strop stopa stopy stoh kopec krov kroj brok rok pokus pokial shop top"},
};

enum { LONGEST_TEXT = 80, MOST_KEYWORD_SLIPS = 2, SHORTEST_RESPELT = 5 };

static const char DIGITS[] = "0123456789";

typedef struct {
    const char *text;
    size_t length;
    Idea idea;
    bool is_keyword;
    Tongue tongue; /* an English or Spanish keyword counts only in a program of that tongue */
} TableWord;
typedef ARRAY(TableWord) TableWords;

/* A condition's last word is its keyword, and those before it only fill the sentence. */
static void add_keyword(Arena *arena, TableWords *words, Idea idea, Tongue tongue)
{
    const char *said = text_loose_key(arena, tongue_prose(arena, tongue, idea_rows[idea].karel));
    for (const char *const *word = split_words(arena, said, " "); *word; word++) {
        bool fills = idea_rows[idea].part == PART_CONDITION ? word[1] != NULL : !starts_with(said, *word);
        ARRAY_PUSH(arena, *words, (TableWord){*word, strlen(*word), fills ? IDEA_FILLER : idea, !fills, tongue});
    }
}

/* The table's words one by one, up to a zeroed entry. An editor asks after every key, so the rows are split once. */
static const TableWord *table_words(void)
{
    static TableWords words;
    static Arena *for_good;
    if (for_good)
        return words.items;
    for_good = arena_new();
    for (Idea idea = IDEA_NONE + 1; idea < IDEA_COUNT; idea++) {
        const char *const *row = split_words(for_good, idea_rows[idea].words, " ");
        for (const char *const *word = row; *word; word++)
            ARRAY_PUSH(for_good, words,
                       (TableWord){*word, strlen(*word), idea, word == row && idea_rows[idea].karel, TONGUE_CS});
    }
    for (Tongue tongue = TONGUE_EN; tongue < TONGUE_COUNT; tongue++)
        for (Idea idea = IDEA_NONE + 1; idea < IDEA_COUNT; idea++)
            if (idea_rows[idea].karel && idea != IDEA_IS)
                add_keyword(for_good, &words, idea, tongue);
    ARRAY_PUSH(for_good, words, (TableWord){0});
    return words.items;
}

static bool counts_in(const TableWord *word, Part part, Tongue tongue)
{
    return idea_rows[word->idea].part & part && (word->tongue == TONGUE_CS || word->tongue == tongue);
}

static Idea exact_idea(const char *text, size_t length, Part part, Tongue tongue)
{
    for (const TableWord *word = table_words(); word->text; word++)
        if (word->length == length && *word->text == *text && counts_in(word, part, tongue) &&
            strncmp(word->text, text, length) == 0)
            return word->idea;
    return IDEA_NONE;
}

/* A word that means something is no misspelling of another. Karel's own words win a tie, and other ties find nothing:
 * "vravo" is as near to "vlavo" as to "vpravo". */
static Match nearest_idea(const char *text, Part part, Tongue tongue)
{
    Match keyword = {IDEA_NONE, MOST_KEYWORD_SLIPS + 1};
    Match other = {0};
    if (exact_idea(text, strlen(text), PART_ANY, tongue) || strpbrk(text, DIGITS))
        return other;
    for (const TableWord *word = table_words(); word->text; word++) {
        Spelling spelling = {.typed = text};
        if (counts_in(word, part, tongue))
            spelling_consider(&spelling, word->text, word->text);
        if (spelling.meant && word->is_keyword && word->tongue == tongue && spelling.distance < keyword.slips)
            keyword = (Match){word->idea, spelling.distance};
        else if (spelling.meant && spelling.distance == 1 && word->length >= SHORTEST_RESPELT)
            other = (Match){other.slips && other.idea != word->idea ? IDEA_NONE : word->idea, 1};
    }
    if (!keyword.idea)
        return other;
    return keyword.slips == 1 || !other.slips ? keyword : other;
}

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (unsigned char)character >= 0x80;
}

/* Where the second of two words starts that were written as one, like "nenized"; or 0. */
static size_t glued_at(const char *word, size_t length, Tongue tongue)
{
    if (exact_idea(word, length, PART_ANY, tongue))
        return 0;
    for (size_t at = 2; at + 2 <= length; at++) {
        Idea first = exact_idea(word, at, PART_OPENER | PART_CONDITION, tongue);
        if (first && first != IDEA_FILLER && exact_idea(word + at, length - at, PART_CONDITION, tongue))
            return at;
    }
    return 0;
}

/* The word that a sign of other programming languages stands for, or NULL. */
static const char *word_for_sign(const char *at, const char *key)
{
    switch (*at) {
    case '!': return at[1] ? "not" : NULL;
    case '&': return at[1] == '&' ? NULL : "and";
    case '|': return at[1] == '|' ? NULL : "or";
    case '}': return "end";
    case '{': return at == key ? "begin" : NULL;
    case '*': return at == key && is_letter(at[1]) ? "end" : NULL;
    case '-': return at > key && at[-1] == ' ' && strspn(at + 1, DIGITS) ? "minus" : NULL;
    default: return NULL;
    }
}

Words everyday_split(Arena *arena, Tongue tongue, const char *loose_key)
{
    ARRAY(const char *) words = {0};
    const char *at = strlen(loose_key) < LONGEST_TEXT ? loose_key : "";
    while (*at) {
        size_t length = 0;
        while (is_letter(at[length]))
            length++;
        size_t glued = glued_at(at, length, tongue);
        if (glued)
            length = glued;
        else if (length == 0)
            length = strspn(at, DIGITS);
        const char *word = length ? arena_copy(arena, at, length) : word_for_sign(at, loose_key);
        if (word)
            ARRAY_PUSH(arena, words, word);
        at += length ? length : 1;
    }
    return (Words){words.items, words.count, tongue};
}

/* The first words as one, cut short if they are too long to be in the table. */
static size_t join(char text[LONGEST_TEXT], Words words, int count)
{
    size_t length = 0;
    for (int i = 0; i < count; i++)
        for (const char *at = words.items[i]; *at && length + 1 < LONGEST_TEXT; at++)
            text[length++] = *at;
    text[length] = '\0';
    return length;
}

Match everyday_whole(Words words, Part part)
{
    char text[LONGEST_TEXT];
    Idea idea = exact_idea(text, join(text, words, words.count), part, words.tongue);
    return idea ? (Match){idea, 0} : nearest_idea(text, part, words.tongue);
}

static void skip(Words *words, int count)
{
    words->items += count;
    words->count -= count;
}

Match everyday_take(Words *words, Part part)
{
    for (int count = words->count; count > 0; count--) {
        char text[LONGEST_TEXT];
        Match match = {exact_idea(text, join(text, *words, count), part, words->tongue), 0};
        if (!match.idea && count == 1)
            match = nearest_idea(text, part, words->tongue);
        if (match.idea) {
            skip(words, count);
            return match;
        }
    }
    return (Match){0};
}

const char *everyday_take_count(Words *words)
{
    if (words->count == 0 || !strspn(*words->items, DIGITS))
        return NULL;
    const char *digits = *words->items;
    skip(words, 1);
    Words rest = *words;
    if (everyday_take(&rest, PART_COUNT).idea == IDEA_TIMES)
        *words = rest;
    return digits;
}

typedef struct {
    uint64_t ideas;
    const char *numbers;
} Gist;
_Static_assert(IDEA_COUNT <= 64, "a Gist has a bit for each idea");

static Gist gist_of(Arena *arena, const char *loose_key)
{
    Gist gist = {0, ""};
    for (Words words = everyday_split(arena, TONGUE_CS, loose_key); words.count > 0; skip(&words, 1)) {
        const char *word = *words.items;
        Idea idea = exact_idea(word, strlen(word), PART_LINE | PART_CONDITION, words.tongue);
        bool has_keyword = idea && (idea_rows[idea].karel || idea_rows[idea].robotin);
        if (has_keyword || idea == IDEA_BACK)
            gist.ideas |= UINT64_C(1) << idea;
        if (strspn(word, DIGITS))
            gist.numbers = arena_printf(arena, "%s %s", gist.numbers, word);
    }
    return gist;
}

bool everyday_contradict(Arena *arena, const char *one, const char *other)
{
    Gist a = gist_of(arena, one);
    Gist b = gist_of(arena, other);
    bool ideas_differ = (a.ideas & ~b.ideas) && (b.ideas & ~a.ideas);
    bool numbers_differ = *a.numbers && *b.numbers && strcmp(a.numbers, b.numbers) != 0;
    return ideas_differ || numbers_differ;
}
