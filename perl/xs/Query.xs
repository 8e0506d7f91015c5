MODULE = URI::Octets    PACKAGE = URI::Octets::Query

void
percent_encode(string, ...)
  ALIAS:
    percent_decode = 1
  CODE:
    static const option_word components[] = {
        {"segment", URI_OCTETS_SEGMENT}, {"path", URI_OCTETS_PATH},         {"query", URI_OCTETS_QUERY},
        {"fragment", URI_OCTETS_QUERY},  {"userinfo", URI_OCTETS_USERINFO}, {"form", URI_OCTETS_FORM},
        {NULL, 0},
    };
    bool tainted = prepare_arguments(aTHX_ ax, items);
    uri_octets_str text = octets_of(aTHX_ ST(0));
    uint32_t component = 0, escapes = 0;
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
    for (i = 1; i < items; i += 2) {
        SV *value = ST(i + 1);
        if (string_equals(aTHX_ ST(i), "component"))
            component = flags_for_word(aTHX_ value, components, "Unknown component");
        else if (!ix && string_equals(aTHX_ ST(i), "keep_escapes"))
            escapes = SvTRUE(value) ? URI_OCTETS_KEEP_ESCAPES : 0;
        else
            croak_invalid(aTHX_ "Unknown option", ST(i));
    }
    if (items == 1)
        speed_up_percent_call(aTHX_ cv);
    ST(0) = ix ? apply_transformation(aTHX_ uri_octets_percent_decode, text, component & URI_OCTETS_FORM,
                                      text.len + VECTOR_SLACK, tainted)
               : apply_transformation(aTHX_ uri_octets_percent_encode, text, component | escapes,
                                      3 * text.len + VECTOR_SLACK, tainted);
    XSRETURN(1);

void
parse_query(query, ...)
  CODE:
    bool tainted = prepare_arguments(aTHX_ ax, items);
    uint32_t flags = 0;
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
    for (i = 1; i < items; i += 2) {
        if (!string_equals(aTHX_ ST(i), "separators"))
            croak_invalid(aTHX_ "Unknown option", ST(i));
        flags = separator_flags(aTHX_ ST(i + 1));
    }
    XSRETURN(push_fields(aTHX_ ax, flags, NULL, tainted));

void
build_query(...)
  CODE:
    bool tainted = prepare_arguments(aTHX_ ax, items);
    uri_octets_status status;
    string_list pairs;
    result_buffer out;
    gather_pairs(aTHX_ ax, items, 0, FALSE, &pairs);
    out = start_result(aTHX_ 3 * pairs.octets + VECTOR_SLACK);
    status = uri_octets_build_query(PAIR_ARGUMENTS(pairs), 0, OUT_ARGUMENTS(out));
    EXTEND(SP, 1);
    ST(0) = finish_result(aTHX_ out, status, tainted);
    XSRETURN(1);

void
query_with(query, ...)
  CODE:
    bool tainted = prepare_arguments(aTHX_ ax, items);
    uri_octets_str query = octets_of(aTHX_ ST(0));
    uri_octets_status status;
    string_list changes;
    result_buffer out;
    gather_pairs(aTHX_ ax, items, 1, TRUE, &changes);
    out = start_result(aTHX_ query.len + 3 * changes.octets + VECTOR_SLACK);
    status = uri_octets_query_with(query.ptr, query.len, PAIR_ARGUMENTS(changes), 0, OUT_ARGUMENTS(out));
    ST(0) = finish_result(aTHX_ out, status, tainted);
    XSRETURN(1);

MODULE = URI::Octets    PACKAGE = URI::Octets::XS

void
normalize(uri, latin1 = 0)
  CODE:
    bool tainted = prepare_arguments(aTHX_ ax, items);
    uri_octets_str uri = octets_of(aTHX_ ST(0));
    uint32_t flags = items > 1 && SvTRUE(ST(1)) ? URI_OCTETS_LATIN1 : 0;
    ST(0) = apply_transformation(aTHX_ uri_octets_normalize, uri, flags, 3 * uri.len + VECTOR_SLACK, tainted);
    XSRETURN(1);

UV
default_max_size()
  CODE:
    RETVAL = URI_OCTETS_DEFAULT_MAX_SIZE;
  OUTPUT:
    RETVAL
