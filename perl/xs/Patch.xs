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
    dMY_CXT;
    MY_CXT.native = native && watch_escaping(aTHX);
    MY_CXT.auditing = auditing;
    MY_CXT.blessed_arrays = blessed_arrays;
    MY_CXT.rules.bare_brackets = bare_brackets;
    MY_CXT.rules.undefined_values = undefined_values;
    MY_CXT.rules.trims_port_zeros = trims_port_zeros;
    adopt_all(aTHX);

bool
is_native()
  CODE:
    dMY_CXT;
    RETVAL = MY_CXT.native;
  OUTPUT:
    RETVAL
