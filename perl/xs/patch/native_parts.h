/* The native getters and setters of a URI's parts. A setter returns the old value. */

/* A getter's result, or NULL where it declines. */
HOT SV *get_part(pTHX_ uri_pm_part part, const uri_pm_rules *rules, uri_octets_str uri)
{
    result_buffer out = start_result(aTHX_ 0);
    ptrdiff_t len;
    while (UNLIKELY((len = uri_pm_get(part, rules, uri, SvPVX(out.sv), SvLEN(out.sv))) >= (ptrdiff_t)SvLEN(out.sv)))
        out = start_result(aTHX_ len + VECTOR_SLACK);
    if (LIKELY(len >= 0))
        return set_string_length(out.sv, len);
    if (len == URI_PM_DECLINED)
        return NULL;
    if (part != URI_PM_PART_PORT || !rules->default_port)
        return sv_newmortal();
    sv_setiv(out.sv, rules->default_port);
    return out.sv;
}

static bool set_part(pTHX_ call *c, const uri_pm_rules *rules, uri_octets_str uri)
{
    const uri_pm_part part = c->method->part;
    SV *body = SvRV(ARG(0));
    uri_octets_str value;
    scratch room;
    ptrdiff_t len;
    /* The old value of host_port can have the new port. */
    if (SvREADONLY(body) || !read_string(aTHX_ c, ARG(1), &value) || (part == URI_PM_PART_HOST_PORT && c->gimme != G_VOID))
        return FALSE;
    len = uri.len + 3 * value.len;
    do {
        reserve(aTHX_ &room, len);
        len = uri_pm_set(part, rules, uri, value, room.ptr, room.size);
    } while (len > (ptrdiff_t)room.size);
    if (len < 0)
        return FALSE;
    if (part == URI_PM_PART_SCHEME) {
        draft made;
        if (!construct(aTHX_ c, (uri_octets_str){room.ptr, len}, &PL_sv_undef, 0, &made))
            return FALSE;
        sv_setpvn(body, made.uri.ptr, made.uri.len);
        sv_bless(ARG(0), made.stash);
    }
    else
        sv_setpvn(body, room.ptr, len);
    return TRUE;
}

HOT I32 access_part(pTHX_ call *c, const uri_pm_rules *rules, uri_octets_str uri)
{
    SV *old = get_part(aTHX_ c->method->part, rules, uri);
    return old && (c->items == 1 || set_part(aTHX_ c, rules, uri)) ? answer(aTHX_ c, old) : PASS;
}

static I32 native_part(pTHX_ call *c)
{
    uri_octets_str uri;
    uri_pm_rules rules;
    return read_invocant(aTHX_ c, USES_PARTS, &uri, &rules) ? access_part(aTHX_ c, &rules, uri) : PASS;
}

/* A part whose getter calls no other method, and so suits any class. */
static I32 native_own_part(pTHX_ call *c)
{
    uri_octets_str uri;
    if (c->items > 1)
        return native_part(aTHX_ c);
    return read_object(ARG(0), &uri) ? access_part(aTHX_ c, &c->state->rules, uri) : PASS;
}

static I32 native_path_segments(pTHX_ call *c)
{
    SV *invocant = ARG(0);
    uri_octets_str uri, changed = no_string;
    uri_pm_rules rules;
    findings segments;
    scratch room;
    I32 count;
    if (!read_invocant(aTHX_ c, USES_PARTS | USES_PATH, &uri, &rules))
        return PASS;
    if (c->items > 1) {
        string_list list;
        start_list(&list);
        append_string(aTHX_ &list, uri);
        if (!read_values(aTHX_ c, 1, FALSE, &list) || !make_from(aTHX_ c, URI_PM_MAKING_PATH_SEGMENTS, &rules, &list, &room, &changed))
            return PASS;
    }
    if (c->gimme != G_LIST)
        count = answer(aTHX_ c, get_part(aTHX_ URI_PM_PART_PATH, &rules, uri));
    else if (find(aTHX_ URI_PM_FINDING_PATH_SEGMENTS, &rules, uri, no_string, &segments))
        count = answer_list(aTHX_ c, &segments);
    else
        return PASS;
    commit(aTHX_ invocant, changed);
    return count;
}

/* Without an escape or an A-label, the IRI is the URI, whatever the switch says. */
static I32 native_as_iri(pTHX_ call *c)
{
    static const char hyphens[] = "--";
    uri_octets_str uri;
    uri_pm_rules rules;
    if (!read_invocant(aTHX_ c, USES_PARTS, &uri, &rules) || memchr(uri.ptr, '%', uri.len) || !is_ascii(uri)
        || ninstr(uri.ptr, uri.ptr + uri.len, hyphens, hyphens + 2))
        return PASS;
    return answer(aTHX_ c, string_result(aTHX_ uri.ptr, uri.len));
}
