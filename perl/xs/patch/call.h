/* A call to a patched method, and the way on to URI.pm's own code. */

/* From a handler, instead of the number of results: the next layer must answer. */
#define PASS (-1)

/* The groups of methods that a native method stands in for. */
enum {
    USES_CONSTRUCTOR = 1 << 0,
    USES_PARTS = 1 << 1,
    USES_PATH = 1 << 2,
    USES_FORMS = 1 << 3,
    USES_ALL_BUT_FORMS = USES_CONSTRUCTOR | USES_PARTS | USES_PATH,
    USES_EVERYTHING = USES_ALL_BUT_FORMS | USES_FORMS
};

/* Where a method differs from one that takes strings and arrays of them. */
enum {
    OBJECT_FIRST = 1 << 0,    /* URI.pm uses its first argument as an object. */
    OBJECT_SECOND = 1 << 1,   /* The same, for the second. */
    OBJECTS = 1 << 2,         /* The same, for all. */
    SEGMENTS = 1 << 3,        /* Any array is a segment with parameters. */
    FORM_VALUES = 1 << 4,     /* A blessed array may count as one. */
    SORTED_HASH = 1 << 5,     /* A hash as the first argument is pairs, in the order of its keys. */
    SOLE_HASH = 1 << 6,       /* A hash as the only argument is pairs. */
    NO_INVOCANT = 1 << 7,     /* What comes first may be a string too. */
    INTERNAL = 1 << 8,        /* Only URI.pm calls it, with octets. */
    INERT = 1 << 9,           /* It reads no string, or only passes it on, and so is not patched. */
    UNKNOWN_METHOD = 1 << 10, /* It may use an object as one, or fill an array. */
    CHARACTERS = 1 << 11,     /* It takes characters, flagged or not. */
    AUTOLOADER = 1 << 12,     /* It defines the method that was called. */
    NATIVE_ONLY = 1 << 13,    /* It is INERT, unless the native layer is on. */
    RULE_ANSWERS = 1 << 14    /* Its rule gives characters without calling it. */
};

typedef struct call call;
typedef I32 (*handler)(pTHX_ call *);

typedef struct {
    const char *package; /* NULL for any. */
    const char *name;
    unsigned traits;
    handler native; /* Answers instead of URI.pm, or passes. */
    handler rule;   /* Applies rule 2 or 3 where the native handler has passed. */
    uri_pm_part part;
    uri_pm_family family; /* The least that the invocant must be. */
} method;

struct call {
    const method *method;
    CV *wrapper;
    my_cxt_t *state;
    I32 ax, items;
    U8 gimme;
    bool coercing; /* The switch. */
    bool learned;  /* The native handler passed only to learn of a class, and can be asked again. */
};

/* The stack may move whenever Perl code runs, so this is the only way to an argument. */
#define ARG(index) PL_stack_base[c->ax + (index)]

/* A wrapper holds the sub that it replaced as magic, which each new thread copies for itself. */
static const MGVTBL wrapper_magic = {0};

static CV *original_of(pTHX_ CV *wrapper)
{
    MAGIC *magic = CvISXSUB(wrapper) ? mg_findext((SV *)wrapper, PERL_MAGIC_ext, &wrapper_magic) : NULL;
    return magic ? (CV *)magic->mg_obj : NULL;
}

/* The Perl code that is about to run could replace the method that has been called. */
static void hold_wrapper(pTHX_ const call *c)
{
    SAVEFREESV(SvREFCNT_inc_simple_NN(c->wrapper));
}

/* Calls a sub, or with G_METHOD a method, on the arguments. An XSUB adds no frame, so Carp and
 * `caller` see what they would without the patch. */
static I32 call_on_arguments(pTHX_ call *c, SV *callee, I32 flags)
{
    PUSHMARK(&ARG(-1));
    PL_stack_sp = &ARG(c->items - 1);
    return call_sv(callee, flags);
}

static I32 call_original(pTHX_ call *c)
{
    return call_on_arguments(aTHX_ c, (SV *)original_of(aTHX_ c->wrapper), c->gimme);
}

HOT I32 answer(pTHX_ call *c, SV *value)
{
    ARG(0) = value;
    return 1;
}

/* Whether the sub is what the package's own file defined, and not another module's replacement. */
static bool is_stock(pTHX_ CV *cv, const char *package)
{
    CV *original = original_of(aTHX_ cv);
    SV *file = newSVpvs_flags("", SVs_TEMP);
    const HV *own_stash = gv_stashpv(package, 0);
    const char *rest;
    HE *loaded;
    if (original)
        cv = original;
    for (; (rest = strstr(package, "::")); package = rest + 2)
        sv_catpvf(file, "%.*s/", (int)(rest - package), package);
    sv_catpvf(file, "%s.pm", package);
    loaded = hv_fetch_ent(GvHVn(PL_incgv), file, FALSE, 0);
    /* A file from a hook in @INC has no name to compare. */
    if (loaded && SvROK(HeVAL(loaded)))
        return !CvISXSUB(cv) && CvSTASH(cv) == own_stash;
    return loaded && SvPOK(HeVAL(loaded)) && CvFILE(cv) && strEQ(SvPVX(HeVAL(loaded)), CvFILE(cv));
}
