/* The native methods that make and compare objects. */

/* A new object, before it is one. */
typedef struct {
    HV *stash;
    uri_pm_rules rules;
    uri_octets_str uri;
    bool has_scheme;
    scratch room;
} draft;

HOT bool lacks_scheme(const uri_pm_rules *rules, uri_octets_str uri)
{
    return uri_pm_get(URI_PM_PART_SCHEME, rules, uri, NULL, 0) == URI_PM_UNDEFINED;
}

/* The class of the URI's scheme, if the URI has one and nothing around it. */
HOT HV *class_for_uri(call *c, uri_octets_str uri)
{
    uri_octets_str kept = uri;
    size_t scheme_len = uri_pm_unwrap(&kept);
    return scheme_len && kept.ptr == uri.ptr ? class_for_scheme(c->state, uri.ptr, scheme_len) : NULL;
}

/* The class that the constructor's second argument gives a reference without a scheme. */
static HV *class_for_hint(pTHX_ call *c, SV *hint)
{
    uri_octets_str text;
    uri_pm_rules rules;
    HV *stash;
    if (read_object(hint, &text))
        return rules_for(aTHX_ c, class_of(hint), USES_PARTS, &rules) ? class_of(hint) : NULL;
    if (!read_string(aTHX_ c, hint, &text))
        return NULL;
    stash = class_for_uri(c, text);
    return stash ? stash : class_for_scheme(c->state, text.ptr, text.len);
}

/* Does what `URI->new($text, $hint)` does, where the caller also `uses` the new object's methods. */
HOT bool construct(pTHX_ call *c, uri_octets_str text, SV *hint, unsigned uses, draft *made)
{
    size_t scheme_len;
    made->uri = text;
    scheme_len = uri_pm_unwrap(&made->uri);
    made->has_scheme = scheme_len > 0;
    made->stash = scheme_len ? class_for_scheme(c->state, made->uri.ptr, scheme_len) : class_for_hint(aTHX_ c, hint);
    return made->stash && rules_for(aTHX_ c, made->stash, USES_CONSTRUCTOR | uses, &made->rules)
        && (scheme_len || made->rules.family != URI_PM_FAMILY_OPAQUE)
        && remake(aTHX_ URI_PM_MAKING_NEW, &made->rules, &made->uri, &made->room);
}

static I32 native_new(pTHX_ call *c)
{
    uri_octets_str text;
    draft made;
    if (c->items < 2 || !read_string(aTHX_ c, ARG(1), &text)
        || !construct(aTHX_ c, text, c->items > 2 ? ARG(2) : &PL_sv_undef, 0, &made))
        return PASS;
    return answer(aTHX_ c, new_object(aTHX_ made.stash, made.uri));
}

static I32 native_clone(pTHX_ call *c)
{
    uri_octets_str uri;
    return read_object(ARG(0), &uri) ? answer(aTHX_ c, new_object(aTHX_ class_of(ARG(0)), uri)) : PASS;
}

HOT I32 answer_invocant(pTHX_ call *c)
{
    return answer(aTHX_ c, sv_2mortal(newRV(SvRV(ARG(0)))));
}

/* A base that is true, as a string or as an object whose methods are URI.pm's own. */
HOT bool read_base(pTHX_ call *c, SV *sv, uri_octets_str *base)
{
    uri_pm_rules rules;
    bool is_read = read_object(sv, base) ? rules_for(aTHX_ c, class_of(sv), USES_PARTS, &rules)
                                         : read_string(aTHX_ c, sv, base);
    return is_read && is_truthy(*base);
}

/* Asks URI.pm for the class of the base's scheme, since URI.pm's own `abs` can take quadratic time. */
static I32 learn_scheme(pTHX_ call *c, uri_octets_str base)
{
    size_t len = uri_pm_unwrap(&base);
    unsigned known = c->state->scheme_count;
    dSP;
    if (!len || !is_stock_function(aTHX_ gv_stashpvs("URI", 0), "implementor"))
        return PASS;
    hold_wrapper(aTHX_ c);
    PUSHMARK(SP);
    XPUSHs(mortal_string(aTHX_ base.ptr, len));
    PUTBACK;
    call_pv("URI::implementor", G_SCALAR | G_DISCARD);
    c->learned = c->state->scheme_count > known;
    return PASS;
}

/* Answers with a reference that has no scheme, resolved against the base that `base_sv` gave. */
static I32 answer_resolved(pTHX_ call *c, uri_octets_str reference, SV *base_sv, uri_octets_str base)
{
    uri_octets_str strings[] = {reference, base};
    HV *stash = class_for_uri(c, base);
    uri_octets_str resolved;
    uri_pm_rules rules;
    scratch base_room, room;
    if (!stash)
        return learn_scheme(aTHX_ c, base);
    if ((SvROK(base_sv) && class_of(base_sv) != stash) || SvGMAGICAL(GvSVn(c->state->remote_leading_dots))
        || !rules_for(aTHX_ c, stash, USES_ALL_BUT_FORMS, &rules) || rules.family == URI_PM_FAMILY_OPAQUE)
        return PASS;
    rules.drops_leading_dots = is_true(aTHX_ c->state->remote_leading_dots);
    if (!SvROK(base_sv)) {
        uri_pm_unwrap(&strings[1]);
        if (!remake(aTHX_ URI_PM_MAKING_NEW, &rules, &strings[1], &base_room))
            return PASS;
    }
    if (!make(aTHX_ URI_PM_MAKING_ABS, &rules, strings, 2, reference.len + base.len + 1, &room, &resolved))
        return PASS;
    return answer(aTHX_ c, new_object(aTHX_ stash, resolved));
}

/* Whether a URI with a scheme is absolute as it stands. */
HOT bool scheme_is_final(pTHX_ call *c)
{
    GV *allowed = c->state->allow_relative_scheme;
    return !SvGMAGICAL(GvSVn(allowed)) && !is_true(aTHX_ allowed);
}

/* A copy of a string or an object whose only magic is taint, without that. Anything else as it is. */
static SV *untainted(pTHX_ SV *sv)
{
    const bool is_object = SvROK(sv) && SvOBJECT(SvRV(sv));
    SV *text = is_object ? SvRV(sv) : sv;
    const MAGIC *magic = SvTYPE(text) == SVt_PVMG && SvPOKp(text) && !SvUTF8(text) ? SvMAGIC(text) : NULL;
    uri_octets_str octets;
    if (!magic || magic->mg_type != PERL_MAGIC_taint || magic->mg_moremagic)
        return sv;
    octets = octets_of(aTHX_ text);
    /* The copy of an object is destroyed too. */
    if (is_object && gv_fetchmeth_pv(SvSTASH(text), "DESTROY", -1, 0))
        return sv;
    return is_object ? new_object(aTHX_ SvSTASH(text), octets) : mortal_string(aTHX_ octets.ptr, octets.len);
}

/* URI.pm merges a relative path from untainted pieces, so under -T that, too, can be native. */
static void untaint_for_merging(pTHX_ call *c)
{
    SV *reference = untainted(aTHX_ ARG(0));
    uri_octets_str uri;
    uri_pm_rules rules;
    if (read_object(reference, &uri) && rules_for(aTHX_ c, class_of(reference), USES_PARTS | USES_PATH, &rules) && uri.len
        && lacks_scheme(&rules, uri) && !strchr("/?#", uri.ptr[0])) {
        ARG(0) = reference;
        ARG(1) = untainted(aTHX_ ARG(1));
    }
}

static I32 native_abs(pTHX_ call *c)
{
    uri_octets_str uri, base;
    uri_pm_rules rules;
    if (TAINTING_get && c->items > 1)
        untaint_for_merging(aTHX_ c);
    if (c->items < 2 || !read_invocant(aTHX_ c, USES_PARTS, &uri, &rules) || !read_base(aTHX_ c, ARG(1), &base))
        return PASS;
    if (lacks_scheme(&rules, uri))
        return rules_for(aTHX_ c, class_of(ARG(0)), USES_PATH, &rules) ? answer_resolved(aTHX_ c, uri, ARG(1), base) : PASS;
    return scheme_is_final(aTHX_ c) ? answer_invocant(aTHX_ c) : PASS;
}

static I32 native_new_abs(pTHX_ call *c)
{
    uri_octets_str class_name, text, base;
    draft made;
    if (c->items < 3 || !read_string(aTHX_ c, ARG(0), &class_name) || !string_equals(aTHX_ ARG(0), "URI")
        || !read_string(aTHX_ c, ARG(1), &text) || !read_base(aTHX_ c, ARG(2), &base)
        || !construct(aTHX_ c, text, ARG(2), USES_PARTS, &made))
        return PASS;
    if (!made.has_scheme)
        return answer_resolved(aTHX_ c, made.uri, ARG(2), base);
    return scheme_is_final(aTHX_ c) ? answer(aTHX_ c, new_object(aTHX_ made.stash, made.uri)) : PASS;
}

HOT bool make_canonical(pTHX_ call *c, HV *stash, const uri_pm_rules *rules, uri_octets_str *uri, scratch *room)
{
    const uri_octets_str old = *uri;
    if (!remake(aTHX_ URI_PM_MAKING_CANONICAL, rules, uri, room))
        return FALSE;
    /* To lower the scheme's case URI.pm makes a new object, whose class may be another. */
    return uri->ptr == old.ptr || class_for_uri(c, old) == stash || lacks_scheme(rules, old);
}

static I32 native_canonical(pTHX_ call *c)
{
    uri_octets_str uri;
    uri_pm_rules rules;
    scratch room;
    if (!read_invocant(aTHX_ c, USES_ALL_BUT_FORMS, &uri, &rules))
        return PASS;
    /* Through SUPER, an http object reaches the method of a server too. */
    rules.family = c->method->family;
    if (!make_canonical(aTHX_ c, class_of(ARG(0)), &rules, &uri, &room))
        return PASS;
    return uri.ptr == room.ptr ? answer(aTHX_ c, new_object(aTHX_ class_of(ARG(0)), uri)) : answer_invocant(aTHX_ c);
}

static I32 native_eq(pTHX_ call *c)
{
    uri_octets_str uri, text;
    uri_pm_rules rules;
    scratch room, other_room;
    draft other;
    if (c->items < 2 || !read_invocant(aTHX_ c, USES_ALL_BUT_FORMS, &uri, &rules))
        return PASS;
    if (read_object(ARG(1), &other.uri))
        other.stash = class_of(ARG(1));
    else if (!read_string(aTHX_ c, ARG(1), &text) || !construct(aTHX_ c, text, ARG(0), 0, &other))
        return PASS;
    if (other.stash != class_of(ARG(0)))
        return answer(aTHX_ c, sv_mortalcopy(&PL_sv_no));
    if (!make_canonical(aTHX_ c, other.stash, &rules, &uri, &room)
        || !make_canonical(aTHX_ c, other.stash, &rules, &other.uri, &other_room))
        return PASS;
    return answer(aTHX_ c, sv_mortalcopy(boolSV(uri.len == other.uri.len && memEQ(uri.ptr, other.uri.ptr, uri.len))));
}
