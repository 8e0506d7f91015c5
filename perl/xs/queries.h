/* Helpers for Query.xs. */

static const choice components[] = {
    {"segment", URI_OCTETS_SEGMENT}, {"path", URI_OCTETS_PATH},         {"query", URI_OCTETS_QUERY},
    {"fragment", URI_OCTETS_QUERY},  {"userinfo", URI_OCTETS_USERINFO}, {"form", URI_OCTETS_FORM},
    {NULL, 0},
};

static uint32_t separator_flags(pTHX_ SV *value)
{
    static const choice separators[] = {
        {"&", 0}, {"&;", URI_OCTETS_SEMICOLON}, {";&", URI_OCTETS_SEMICOLON}, {NULL, 0},
    };
    return choose(aTHX_ value, separators, "The option separators takes \"&\" or \"&;\", not");
}

/* An array gives a pair for each of its values. An empty one gives an undefined value if `keep_empty`. */
HOT void append_pairs(pTHX_ string_list *pairs, SV *name, SV *value, bool keep_empty)
{
    uri_octets_str octets = octets_of(aTHX_ name);
    values given = values_of(&value);
    SSize_t i;
    for (i = 0; i < given.count || (i == 0 && keep_empty); i++) {
        append(aTHX_ pairs, octets);
        append(aTHX_ pairs, octets_of(aTHX_ given.count ? value_at(aTHX_ given, i) : &PL_sv_undef));
    }
}

/* Gathers the arguments from `first` on. */
static void gather_pairs(pTHX_ I32 ax, I32 items, I32 first, bool keep_empty, string_list *pairs)
{
    I32 i;
    expect_pairs(aTHX_ ax, items, first);
    start_list(pairs);
    for (i = first; i < items; i += 2)
        append_pairs(aTHX_ pairs, ST(i), ST(i + 1), keep_empty);
}

#define PAIRS(list) (const uri_octets_pair *)(list).items, (list).count / 2

typedef struct {
    const uri_octets_query_options *options; /* Good until other options are read. */
    uint32_t flags;
} decoding;

static void free_query_options(void *options)
{
    uri_octets_query_options_free((uri_octets_query_options *)options);
}

static bool are_same_strings(const string_list *list, AV *kept)
{
    size_t i;
    if (list->count != (size_t)(AvFILLp(kept) + 1))
        return FALSE;
    for (i = 0; i < list->count; i++) {
        uri_octets_str string = list->items[i];
        SV *other = AvARRAY(kept)[i];
        if (!SvPOK(other) ? string.ptr != NULL
                          : !string.ptr || string.len != SvCUR(other) || memNE(string.ptr, SvPVX(other), string.len))
            return FALSE;
    }
    return TRUE;
}

/* The options for a list of names and values. */
static const uri_octets_query_options *options_for(pTHX_ const string_list *given)
{
    my_cxt_t *state = current_state(aTHX);
    if (!are_same_strings(given, state->options_given)) {
        const uri_octets_str *strings = given->items;
        uri_octets_query_options *options;
        SV *owner;
        size_t i;
        check(aTHX_ uri_octets_query_options_new(&options));
        owner = own(aTHX_ options, free_query_options);
        for (i = 0; i < given->count; i += 2)
            check(aTHX_ uri_octets_query_options_add(options, strings[i].ptr, strings[i].len, strings[i + 1].ptr, strings[i + 1].len));
        av_clear(state->options_given);
        for (i = 0; i < given->count; i++)
            av_push(state->options_given, newSVpvn(strings[i].ptr, strings[i].len));
        sv_setsv(state->options_owner, owner);
        state->options = options;
    }
    return state->options;
}

/* Reads the options of decode_query and its like. */
HOT decoding read_decoding(pTHX_ I32 ax, I32 items)
{
    decoding settings = {NULL, 0};
    string_list given;
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
    start_list(&given);
    for (i = 1; i < items; i += 2) {
        SV *name = ST(i), *value = ST(i + 1);
        if (is_word(aTHX_ name, "percent_u"))
            settings.flags |= SvTRUE(value) ? URI_OCTETS_PERCENT_U : 0;
        else if (is_word(aTHX_ name, "character_references"))
            settings.flags |= SvTRUE(value) ? URI_OCTETS_CHARACTER_REFERENCES : 0;
        else if (is_word(aTHX_ name, "repair"))
            settings.flags |= SvTRUE(value) ? 0 : URI_OCTETS_NO_REPAIR;
        else if (is_word(aTHX_ name, "separators"))
            settings.flags |= separator_flags(aTHX_ value);
        else
            append_pairs(aTHX_ &given, name, value, TRUE);
    }
    if (given.count)
        settings.options = options_for(aTHX_ &given);
    return settings;
}

static SV *field_part(pTHX_ const char *text, uri_octets_span span, bool is_text, bool tainted)
{
    SV *part = new_string(aTHX_ text + span.start, span.len);
    if (is_text)
        SvUTF8_on(part);
    return with_taint(aTHX_ part, tainted);
}

/* Puts the names and values of the query in ST(0) on the stack, and returns how many there are.
 * Without `settings` they stay octets. */
static I32 push_fields(pTHX_ I32 ax, uint32_t flags, const decoding *settings, bool tainted)
{
    uri_octets_str query = octets_of(aTHX_ ST(0));
    uri_octets_field first_fields[64], *fields = first_fields;
    char first_text[2048], *text = first_text;
    size_t text_room = sizeof first_text, field_room = C_ARRAY_LENGTH(first_fields), i;
    size_t len = settings ? 2 * query.len : query.len, count = query.len / 8;
    uri_octets_status status;
    SV **sp = PL_stack_base + ax - 1;
    do {
        if (len >= text_room)
            text = (char *)temporary(aTHX_ text_room = len + 1, 1);
        if (count > field_room)
            fields = (uri_octets_field *)temporary(aTHX_ field_room = count, sizeof *fields);
        status = settings ? uri_octets_decode_query(settings->options, query.ptr, query.len, flags, text, text_room,
                                                    &len, fields, field_room, &count)
                          : uri_octets_parse_query(query.ptr, query.len, flags, text, text_room, &len, fields,
                                                   field_room, &count);
    } while (status == URI_OCTETS_BUFFER_TOO_SMALL);
    check(aTHX_ status);

    if (calling_context(aTHX) != G_LIST) {
        ST(0) = sv_2mortal(newSVuv(2 * count));
        return 1;
    }
    EXTEND(SP, (SSize_t)(2 * count));
    for (i = 0; i < count; i++) {
        PUSHs(field_part(aTHX_ text, fields[i].name, settings != NULL, tainted));
        PUSHs(field_part(aTHX_ text, fields[i].value, fields[i].is_text, tainted));
    }
    return 2 * count;
}
