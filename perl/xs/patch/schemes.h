/* A copy of URI.pm's table of classes for schemes, as far as it has been asked. */

/* A scheme of up to eight characters as a number: 0 for none, and all ones for a longer one. */
HOT uint64_t scheme_key(const char *scheme, size_t len)
{
    uint64_t key = 0;
    size_t i;
    for (i = 0; i < len; i++) {
        if (i == sizeof key || !scheme[i])
            return UINT64_MAX;
        key = key << 8 | (U8)toLOWER(scheme[i]);
    }
    return key;
}

/* The class that URI::implementor last gave for the scheme, or NULL. */
HOT HV *class_for_scheme(const my_cxt_t *state, const char *scheme, size_t len)
{
    uint64_t key = scheme_key(scheme, len);
    unsigned i;
    for (i = 0; i < state->scheme_count; i++)
        if (state->schemes[i].key == key)
            return state->schemes[i].stash;
    return NULL;
}

static void forget_schemes(pTHX_ my_cxt_t *state)
{
    while (state->scheme_count)
        SvREFCNT_dec(state->schemes[--state->scheme_count].stash);
}

/* URI::implementor, which is the only way to URI.pm's table of classes, and to changing it. */
static I32 track_implementor(pTHX_ call *c)
{
    SV *scheme = c->items == 1 && !SvROK(ARG(0)) ? mortal_copy(aTHX_ ARG(0)) : NULL;
    I32 count;
    if (c->coercing)
        save_scalar(PL_errgv);
    count = call_original(aTHX_ c);
    if (!scheme)
        forget_schemes(aTHX_ c->state);
    else if (count == 1 && SvPOK(ARG(0)) && is_stock(aTHX_ c->wrapper, "URI")) {
        uri_octets_str name = octets_of(aTHX_ scheme);
        known_scheme found = {scheme_key(name.ptr, name.len), gv_stashsv(ARG(0), 0)};
        /* Any text that is no scheme gives URI::_generic. */
        bool is_scheme = !name.len || strNE(SvPVX(ARG(0)), "URI::_generic");
        if (is_scheme && found.stash && found.key != UINT64_MAX && c->state->scheme_count < KNOWN_SCHEMES
            && !class_for_scheme(c->state, name.ptr, name.len)) {
            SvREFCNT_inc_simple_void_NN(found.stash);
            c->state->schemes[c->state->scheme_count++] = found;
        }
    }
    return count;
}
