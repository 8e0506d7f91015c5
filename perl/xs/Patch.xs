MODULE = URI::Octets    PACKAGE = URI::Octets::XS

void
install(native, auditing, bare_brackets, undefined_values, trims_port_zeros, blessed_arrays)
    bool native
    bool auditing
    bool bare_brackets
    bool undefined_values
    bool trims_port_zeros
    bool blessed_arrays
  CODE:
    my_cxt_t *state = current_state(aTHX);
    state->native = native && watch_escaping(aTHX);
    state->auditing = auditing;
    state->blessed_arrays = blessed_arrays;
    state->rules.bare_brackets = bare_brackets;
    state->rules.undefined_values = undefined_values;
    state->rules.trims_port_zeros = trims_port_zeros;
    adopt_all(aTHX);

bool
is_native()
  CODE:
    my_cxt_t *state = current_state(aTHX);
    RETVAL = state->native;
  OUTPUT:
    RETVAL
