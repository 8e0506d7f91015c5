MODULE = URI::Octets    PACKAGE = URI::Octets::Query

void
decode_query(query, ...)
  CODE:
    bool tainted = prepare_arguments(aTHX_ ax, items);
    fix_settings settings = read_fix_options(aTHX_ ax, items, 1);
    XSRETURN(push_fields(aTHX_ ax, settings.flags, &settings, tainted));

void
fix_query(query, ...)
  ALIAS:
    repair_mojibake = 1
    query_charset = 2
    fix_url = 3
  CODE:
    static uri_octets_status (*const functions[])(const uri_octets_query_options *, const char *, size_t, uint32_t,
                                                  char *, size_t, size_t *) = {
        uri_octets_fix_query, uri_octets_fix_value, uri_octets_query_charset, uri_octets_fix_url,
    };
    bool tainted = prepare_arguments(aTHX_ ax, items);
    fix_settings settings = read_fix_options(aTHX_ ax, items, 1);
    uri_octets_str text = octets_of(aTHX_ ST(0));
    result_buffer out = start_result(aTHX_ room_for_fixed(ix == 2 ? 0 : text.len));
    uri_octets_status status;
    do
        status = functions[ix](settings.options, text.ptr, text.len, settings.flags, OUT_ARGUMENTS(out));
    while (grow_if_too_small(aTHX_ &out, status));
    ST(0) = status == URI_OCTETS_UNDECODABLE ? &PL_sv_undef : finish_result(aTHX_ out, status, tainted);
    XSRETURN(1);
