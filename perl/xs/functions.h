/* What the functions of URI::Octets::Host and URI::Octets::Query share: errors, options, results. */

/* Larger results get a scalar of their own, so that a call site does not keep their memory. */
#define MOST_IN_TARGET 32768

/* Room past a result's end, in which the vector code need not slow down. */
#define SLACK 64

HOT SV *end_string(SV *sv, size_t len)
{
    SvPVX(sv)[len] = '\0';
    SvCUR_set(sv, len);
    SvPOK_only(sv);
    return sv;
}

HOT SV *new_string(pTHX_ const char *text, size_t len)
{
    return newSVpvn_flags(text, len, SVs_TEMP);
}

HOT U8 calling_context(pTHX)
{
#if PERL_VERSION < 38
    /* After `goto &xsub`, GIMME_V looks one frame too far. The right one has just been popped. */
    if (UNLIKELY(PL_op->op_type == OP_GOTO))
        return cxstack[cxstack_ix + 1].blk_gimme & G_WANT;
#endif
    return GIMME_V;
}

/* The call site's own scalar. Only a plain call has one; `goto` and `sort` do not. */
HOT SV *target(pTHX)
{
    if (PL_op->op_type == OP_ENTERSUB && (PL_op->op_private & OPpENTERSUB_HASTARG) && !TAINTING_get)
        return PAD_SV(PL_op->op_targ);
    return sv_newmortal();
}

/* Perl skips the line marker of a block's only statement. `caller` makes up for that, but not in a sub
 * that an XSUB has called, so this goes before such a call. */
static void mark_callers_line(pTHX)
{
#if PERL_VERSION >= 26
    OP *op = PL_op->op_type == OP_ENTERSUB ? PL_op : NULL;
    while (op && (op = op_parent(op)) && op->op_type != OP_LINESEQ && op->op_type != OP_LEAVE)
        if (op->op_type == OP_SCOPE) {
            OP *first = cLISTOPx(op)->op_first;
            if (first->op_type == OP_NULL && first->op_targ == OP_NEXTSTATE) {
                SAVEVPTR(PL_curcop);
                PL_curcop = (COP *)first;
            }
            return;
        }
#else
    PERL_UNUSED_CONTEXT;
#endif
}

static void fail_with(pTHX_ uri_octets_status status, SV *message) __attribute__noreturn__;
static void fail_with(pTHX_ uri_octets_status status, SV *message)
{
    sv_utf8_decode(message);
    if (!get_cv("URI::Octets::Error::throw", 0))
        load_module(PERL_LOADMOD_NOIMPORT, newSVpvs("URI::Octets::Error"), NULL);
    mark_callers_line(aTHX);
    {
        dSP;
        PUSHMARK(SP);
        mXPUSHs(newSVpvs("URI::Octets::Error"));
        mXPUSHs(newSVpv(uri_octets_strerror(status), 0));
        XPUSHs(message);
        PUTBACK;
    }
    call_method("throw", G_VOID);
    croak_sv(message);
}

HOT void check(pTHX_ uri_octets_status status)
{
    if (UNLIKELY(status != URI_OCTETS_OK))
        fail_with(aTHX_ status, sv_2mortal(newSVpv(uri_octets_last_error(), 0)));
}

static void refuse(pTHX_ const char *complaint, SV *culprit) __attribute__noreturn__;
static void refuse(pTHX_ const char *complaint, SV *culprit)
{
    uri_octets_str text = octets_of(aTHX_ culprit);
    SV *quoted = sv_newmortal();
    pv_pretty(quoted, text.ptr ? text.ptr : "", text.len, 70, NULL, NULL, PERL_PV_PRETTY_DUMP);
    fail_with(aTHX_ URI_OCTETS_INVALID_OPTION, sv_2mortal(newSVpvf("%s %" SVf, complaint, SVfARG(quoted))));
}

static bool has_taint(pTHX_ SV *sv)
{
    if (refers_to_plain(sv, SVt_PVAV)) {
        AV *array = (AV *)SvRV(sv);
        SSize_t i;
        for (i = 0; i <= AvFILLp(array); i++)
            if (AvARRAY(array)[i] && SvTAINTED(AvARRAY(array)[i]))
                return TRUE;
    }
    return SvTAINTED(sv);
}

static bool is_handle(pTHX_ SV *sv);

/* Makes the arguments safe to read, and tells whether one is tainted. */
HOT bool settle(pTHX_ I32 ax, I32 items)
{
    bool tainted = FALSE;
    I32 i, first = items > 0 && is_handle(aTHX_ ST(0));
    if (UNLIKELY(any_needs_copy(aTHX_ ax + first, items - first, 0)))
        for (i = first; i < items; i++) {
            SV *copy = copy_argument(aTHX_ ST(i), AS_GIVEN, KEEP_OBJECTS, 0);
            if (!is_handle(aTHX_ copy))
                copy = copy_argument(aTHX_ copy, AS_GIVEN, STRINGIFY, 1);
            ST(i) = copy;
            tainted |= has_taint(aTHX_ copy);
        }
    return tainted;
}

/* Checks that the arguments from `first` on are pairs. */
HOT void expect_pairs(pTHX_ I32 ax, I32 items, I32 first)
{
    if ((items - first) % 2)
        refuse(aTHX_ "No value follows", ST(items - 1));
}

HOT bool is_word(pTHX_ SV *sv, const char *word)
{
    uri_octets_str text = octets_of(aTHX_ sv);
    return text.ptr && text.len == strlen(word) && memEQ(text.ptr, word, text.len);
}

/* A word that an option takes, and the flags that it stands for. A NULL word ends a table. */
typedef struct {
    const char *word;
    uint32_t flags;
} choice;

static uint32_t choose(pTHX_ SV *word, const choice *choices, const char *complaint)
{
    for (; choices->word; choices++)
        if (is_word(aTHX_ word, choices->word))
            return choices->flags;
    refuse(aTHX_ complaint, word);
}

/* A string that C takes without a length. */
static const char *c_string(pTHX_ SV *sv)
{
    uri_octets_str text = octets_of(aTHX_ sv);
    if (text.ptr && memchr(text.ptr, 0, text.len))
        refuse(aTHX_ "There is a NUL in", sv);
    return text.ptr ? SvPVX(newSVpvn_flags(text.ptr, text.len, SVs_TEMP)) : "";
}

/* A scalar that the C ABI writes into. */
typedef struct {
    SV *sv;
    size_t len;
} result;

#define INTO(result) SvPVX((result).sv), SvLEN((result).sv), &(result).len

HOT result start_result(pTHX_ size_t estimate)
{
    result out = {estimate < MOST_IN_TARGET ? target(aTHX) : sv_newmortal(), 0};
    /* The last result may still share its buffer with a copy. */
    SV_CHECK_THINKFIRST_COW_DROP(out.sv);
    SvUPGRADE(out.sv, SVt_PV);
    SvGROW(out.sv, estimate + 2);
    return out;
}

/* Whether the call should be made again, now that there is room. */
HOT bool grew(pTHX_ result *out, uri_octets_status status)
{
    if (LIKELY(status != URI_OCTETS_BUFFER_TOO_SMALL))
        return FALSE;
    if (out->len >= MOST_IN_TARGET)
        *out = start_result(aTHX_ out->len);
    else
        SvGROW(out->sv, out->len + 2);
    return TRUE;
}

HOT SV *with_taint(pTHX_ SV *sv, bool tainted)
{
    if (UNLIKELY(tainted))
        SvTAINTED_on(sv);
    return sv;
}

HOT SV *finish(pTHX_ result out, uri_octets_status status, bool tainted)
{
    check(aTHX_ status);
    end_string(out.sv, out.len);
    if (SvLEN(out.sv) > MOST_IN_TARGET && SvLEN(out.sv) > 2 * out.len)
        SvPV_shrink_to_cur(out.sv);
    return with_taint(aTHX_ out.sv, tainted);
}

HOT bool is_ascii(uri_octets_str text)
{
    /* For a length of 0, the function would look for a NUL. */
    return !text.len || is_invariant_string((const U8 *)text.ptr, text.len);
}

/* Flags valid UTF-8, unless it is ASCII. */
HOT SV *as_characters(SV *sv)
{
    if (!is_ascii((uri_octets_str){SvPVX_const(sv), SvCUR(sv)}))
        SvUTF8_on(sv);
    return sv;
}

typedef uri_octets_status (*transformation)(const char *, size_t, uint32_t, char *, size_t, size_t *);

HOT SV *transformed(pTHX_ transformation transform, uri_octets_str text, uint32_t flags, size_t estimate, bool tainted)
{
    result out = start_result(aTHX_ estimate);
    uri_octets_status status;
    do
        status = transform(text.ptr, text.len, flags, INTO(out));
    while (grew(aTHX_ &out, status));
    return finish(aTHX_ out, status, tainted);
}

/* The octets of a host, or of text with one. With the switch off, an unflagged one is ISO-8859-1. */
HOT uri_octets_str host_octets(pTHX_ SV *sv)
{
    my_cxt_t *state = current_state(aTHX);
    SV *coerce = GvSVn(state->coerce_octets);
    if (UNLIKELY(SvOK(coerce) && !SvTRUE_nomg(coerce)))
        sv = copy_argument(aTHX_ sv, AS_CHARACTERS, STRINGIFY, 0);
    return octets_of(aTHX_ sv);
}
