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

/* Gathers names and values from `first` on. An array gives a pair for each of its values, and an
 * empty one gives an undefined value if `keep_empty`. */
static void gather_pairs(pTHX_ I32 ax, I32 items, I32 first, bool keep_empty, string_list *pairs)
{
    I32 i;
    expect_pairs(aTHX_ ax, items, first);
    start_list(pairs);
    for (i = first; i < items; i += 2) {
        uri_octets_str name = octets_of(aTHX_ ST(i));
        values given = values_of(&ST(i + 1));
        SSize_t j;
        for (j = 0; j < given.count || (j == 0 && keep_empty); j++) {
            append(aTHX_ pairs, name);
            append(aTHX_ pairs, octets_of(aTHX_ given.count ? value_at(aTHX_ given, j) : &PL_sv_undef));
        }
    }
}

#define PAIRS(list) (const uri_octets_pair *)(list).items, (list).count / 2

typedef struct {
    uri_octets_query_options *options; /* Freed when the function returns or dies. */
    uint32_t flags;
} decoding;

static void free_query_options(void *options)
{
    uri_octets_query_options_free((uri_octets_query_options *)options);
}

static void add_query_option(pTHX_ decoding *settings, SV *name, SV *value)
{
    values given = values_of(&value);
    uri_octets_str option = octets_of(aTHX_ name);
    SSize_t i;
    if (!settings->options) {
        check(aTHX_ uri_octets_query_options_new(&settings->options));
        SAVEDESTRUCTOR(free_query_options, settings->options);
    }
    /* Without a value, this only checks the name. */
    for (i = 0; i < given.count || i == 0; i++) {
        uri_octets_str text = octets_of(aTHX_ given.count ? value_at(aTHX_ given, i) : &PL_sv_undef);
        check(aTHX_ uri_octets_query_options_add(settings->options, option.ptr, option.len, text.ptr, text.len));
    }
}

/* Reads the options of decode_query and its like. */
HOT decoding read_decoding(pTHX_ I32 ax, I32 items)
{
    decoding settings = {NULL, 0};
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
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
            add_query_option(aTHX_ &settings, name, value);
    }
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
