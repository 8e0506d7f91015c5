/* The XSUB that stands in for every patched method, and the octet rule. */

static void adopt_package(pTHX_ const char *package);

/* How a wrapper was set up: its row in `methods`, and these. */
enum { ROW_MASK = 0xFF, IS_MONKEYPATCH = 1 << 8, IN_IRI = 1 << 9 };

#define setup_of(wrapper) CvXSUBANY(wrapper).any_i32

static object_policy objects_at(const call *c, unsigned traits, I32 index)
{
    if ((traits & OBJECTS) || (index == 1 && (traits & OBJECT_FIRST)) || (index == 2 && (traits & OBJECT_SECOND))
        || (index == 0 && (traits & OBJECT_FIRST)))
        return KEEP_OBJECTS;
    if (traits & SEGMENTS)
        return UNBLESS_ALL_ARRAYS;
    if ((traits & FORM_VALUES) && c->state->blessed_arrays)
        return UNBLESS_ARRAYS;
    return traits & UNKNOWN_METHOD ? STRINGIFY_TEXT : STRINGIFY;
}

static bool is_hash_argument(const call *c, unsigned traits, SV *sv)
{
    return (traits & SORTED_HASH) ? refers_to_plain(sv, SVt_PVHV)
                                  : (traits & SOLE_HASH) && c->items == 2 && SvROK(sv) && SvTYPE(SvRV(sv)) == SVt_PVHV;
}

/* Orders pairs by the octets of their keys. Of two keys with the same octets, the unflagged is first. */
static int compare_pairs(const void *a, const void *b)
{
    SV *first = *(SV *const *)a, *second = *(SV *const *)b;
    int order = memcmp(SvPVX(first), SvPVX(second), SvCUR(first) < SvCUR(second) ? SvCUR(first) : SvCUR(second));
    if (order || SvCUR(first) != SvCUR(second))
        return order ? order : SvCUR(first) < SvCUR(second) ? -1 : 1;
    return !!SvUTF8(first) - !!SvUTF8(second);
}

/* Replaces the hash in the first argument with its pairs, as octets. */
static void flatten_hash(pTHX_ call *c, unsigned traits)
{
    object_policy objects = objects_at(c, traits, 1);
    AV *pairs = copy_pairs(aTHX_ (HV *)SvRV(ARG(1)), AS_GIVEN, objects);
    SSize_t count = AvFILLp(pairs) + 1, i;
    for (i = 0; i < count; i += 2)
        (void)SvPV_force_nolen(AvARRAY(pairs)[i]);
    if (count && (traits & SORTED_HASH))
        qsort(AvARRAY(pairs), count / 2, 2 * sizeof(SV *), compare_pairs);
    for (i = 0; i < count; i++) {
        value_list items = values_of(&AvARRAY(pairs)[i]);
        SSize_t j;
        for (j = 0; j < items.count; j++)
            SvUTF8_off(items.items[j]);
    }
    if (traits & SORTED_HASH)
        ARG(1) = sv_2mortal(newRV((SV *)pairs));
    else {
        SV **sp = &ARG(0);
        EXTEND(SP, count);
        for (i = 0; i < count; i++)
            PUSHs(AvARRAY(pairs)[i]);
        PUTBACK;
        c->items = count + 1;
    }
}

/* Replaces the arguments with copies that are read `how`, if any needs that. Tells whether it did. */
static bool coerce_arguments(pTHX_ call *c, unsigned traits, string_policy how)
{
    const I32 first = traits & NO_INVOCANT ? 0 : 1;
    I32 i;
    if (how == AS_OCTETS && !any_needs_copy(aTHX_ c->ax + first, c->items - first, SVf_UTF8)
        && !(c->items > 1 && is_hash_argument(c, traits, ARG(1))))
        return FALSE;
    /* An argument's overloading could drop the caller's last reference to the invocant. */
    if (first && SvROK(ARG(0)) && !SvGMAGICAL(ARG(0)))
        ARG(0) = mortal_copy(aTHX_ ARG(0));
    for (i = first; i < c->items; i++) {
        object_policy objects = i == 1 && c->items == 2 && (traits & SOLE_HASH) ? KEEP_OBJECTS : objects_at(c, traits, i);
        SV *copy = copy_argument(aTHX_ ARG(i), how, objects, traits & UNKNOWN_METHOD ? 0 : CONTAINER_DEPTH);
        ARG(i) = copy;
    }
    if (how == AS_OCTETS && c->items > 1 && is_hash_argument(c, traits, ARG(1)))
        flatten_hash(aTHX_ c, traits);
    return TRUE;
}

/* An object made with the switch off can hold a flagged string, whose flag would spread. */
static void unflag_objects(pTHX_ const call *c)
{
    I32 i;
    for (i = 0; i < c->items; i++) {
        SV *body = body_of(ARG(i));
        if (body && SvUTF8(body) && sv_derived_from(ARG(i), "URI"))
            SvUTF8_off(body);
    }
}

/* So would the flag of a variable that URI.pm joins to the arguments. */
static void unflag_for_call(pTHX_ GV *variable)
{
    SV *value = GvSVn(variable);
    if (SvUTF8(value)) {
        value = copy_argument(aTHX_ value, AS_OCTETS, STRINGIFY, 0);
        sv_setsv(save_scalar(variable), value);
        TAINT_NOT;
    }
}

/* URI.pm loads modules as it goes, which sets or clears $@. Its own tests expect that of `new` alone,
 * when that first loads the class for unknown schemes. */
static void protect_error(pTHX_ const call *c)
{
    if (c->method->native != native_new && (c->items > 1 || SvROK(ERRSV) || (SvPOK(ERRSV) && SvCUR(ERRSV))))
        save_scalar(PL_errgv);
}

/* The rule would bypass what another module has put in the method's place, so that is called. */
static I32 flag_monkeypatch_result(pTHX_ call *c)
{
    call_on_arguments(aTHX_ c, (SV *)original_of(aTHX_ c->wrapper), G_SCALAR);
    return answer(aTHX_ c, SvPOK(ARG(0)) && !is_ascii(octets_of(aTHX_ ARG(0)))
                               ? copy_argument(aTHX_ ARG(0), AS_CHARACTERS, KEEP_OBJECTS, 0)
                               : ARG(0));
}

static void adopt_iri(pTHX_ void *unused)
{
    PERL_UNUSED_ARG(unused);
    adopt_package(aTHX_ "URI::IRI");
}

static unsigned traits_of(pTHX_ const call *c)
{
    const char *called;
    if (!(c->method->traits & AUTOLOADER))
        return c->method->traits | (setup_of(c->wrapper) & IN_IRI ? CHARACTERS : 0);
    SAVEDESTRUCTOR_X(adopt_iri, NULL);
    called = strrchr(SvPV_nolen(get_sv("URI::IRI::AUTOLOAD", GV_ADD)), ':');
    return method_for("URI::IRI", called ? called + 1 : "")->traits | CHARACTERS;
}

HOT I32 try_native(pTHX_ call *c)
{
    /* A call learns of at most three classes, and a scheme, whose loading can outdate one of them. */
    int tries = 6;
    I32 count = PASS;
    if (c->method->native && !(setup_of(c->wrapper) & IS_MONKEYPATCH))
        do
            c->learned = FALSE;
        while (c->state->native && (count = c->method->native(aTHX_ c)) == PASS && c->learned && --tries);
    return count;
}

/* Shows the call to URI::Octets::Audit, unless URI.pm itself is making it. */
static I32 audit(pTHX_ call *c, unsigned traits)
{
    SV *name = c->method->traits & AUTOLOADER ? sv_mortalcopy(get_sv("URI::IRI::AUTOLOAD", GV_ADD))
                                              : cv_name(c->wrapper, NULL, 0);
    I32 i;
    /* The trials must not fetch or stringify an argument again. */
    coerce_arguments(aTHX_ c, traits, AS_GIVEN);
    SAVEBOOL(c->state->auditing);
    c->state->auditing = FALSE;
    ENTER;
    SAVEBOOL(c->state->in_trial);
    c->state->in_trial = TRUE;
    {
        SV **sp = &ARG(c->items - 1);
        PUSHMARK(SP);
        EXTEND(SP, c->items + 3);
        mPUSHs(newRV((SV *)c->wrapper));
        PUSHs(name);
        PUSHs(c->gimme == G_VOID ? &PL_sv_undef : boolSV(c->gimme == G_LIST));
        for (i = 0; i < c->items; i++)
            PUSHs(ARG(i));
        PUTBACK;
    }
    call_pv("URI::Octets::Audit::observe", G_VOID | G_DISCARD);
    LEAVE;
    /* A trial may have defined the method that was to be autoloaded. */
    return c->method->traits & AUTOLOADER ? call_on_arguments(aTHX_ c, name, c->gimme | G_METHOD) : try_native(aTHX_ c);
}

static I32 call_through(pTHX_ call *c)
{
    const unsigned traits = traits_of(aTHX_ c);
    I32 count = PASS;
    hold_wrapper(aTHX_ c);
    if (c->items > 1 || (traits & OBJECT_FIRST) || c->state->auditing)
        mark_callers_line(aTHX);
    if (traits & INTERNAL)
        count = c->method->rule(aTHX_ c);
    else {
        if (c->state->auditing)
            count = audit(aTHX_ c, traits);
        if (c->coercing && count == PASS) {
            if (c->items > 1 && coerce_arguments(aTHX_ c, traits, traits & CHARACTERS ? AS_CHARACTERS : AS_OCTETS)
                && (count = try_native(aTHX_ c)) != PASS)
                return count;
            unflag_objects(aTHX_ c);
            unflag_for_call(aTHX_ c->state->form_delimiter);
            unflag_for_call(aTHX_ c->state->file_authority);
            protect_error(aTHX_ c);
            if ((traits & RULE_ANSWERS) && (setup_of(c->wrapper) & IS_MONKEYPATCH))
                count = flag_monkeypatch_result(aTHX_ c);
            else if (c->method->rule)
                count = c->method->rule(aTHX_ c);
        }
    }
    return count == PASS ? call_original(aTHX_ c) : count;
}

XS_INTERNAL(dispatch)
{
    dXSARGS;
    my_cxt_t *state = current_state(aTHX);
    call c = {&methods[setup_of(cv) & ROW_MASK], cv, state, ax, items, calling_context(aTHX), FALSE, FALSE};
    I32 count = PASS;
    c.coercing = is_true(aTHX_ state->coerce_octets);
    /* As the first statement of a Perl sub would. */
    TAINT_NOT;
    if (UNLIKELY(items == 0))
        count = call_original(aTHX_ &c);
    else if (UNLIKELY(state->auditing) || (count = try_native(aTHX_ &c)) == PASS)
        count = call_through(aTHX_ &c);
    XSRETURN(count);
}
