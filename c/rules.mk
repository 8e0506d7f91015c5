# The C library. Makefile.PL appends this to the Makefile, after the names for the platform.

C_PREFIX = /usr/local
C_LIBDIR = $(C_PREFIX)/lib
C_INCLUDEDIR = $(C_PREFIX)/include
C_PKGCONFIGDIR = $(C_LIBDIR)/pkgconfig

.PHONY: c install-c

c: build/$(SO_FILE)

# Naming each function of the header draws it from the archive.
build/$(SO_FILE): $(MYEXTLIB) include/uri_octets.h c/exports.map
	$(MKPATH) build
	$(CC) $(SO_FLAGS) -o $@ \
	    `$(PERLRUN) -ne 'print "-Wl,-u,$(SYMBOL_PREFIX)$$1 " if /\b(uri_octets_\w+)[(]/' include/uri_octets.h` \
	    $(MYEXTLIB) $(LDLOADLIBS)

# The compiler adds its own libgcc, of which -lgcc_s has no static form.
install-c: c
	$(MKPATH) "$(DESTDIR)$(C_LIBDIR)" "$(DESTDIR)$(C_INCLUDEDIR)" "$(DESTDIR)$(C_PKGCONFIGDIR)"
	install -m 644 include/uri_octets.h "$(DESTDIR)$(C_INCLUDEDIR)"
	install -m 644 $(MYEXTLIB) "$(DESTDIR)$(C_LIBDIR)"
	install -m 755 build/$(SO_FILE) "$(DESTDIR)$(C_LIBDIR)"
	ln -sf $(SO_FILE) "$(DESTDIR)$(C_LIBDIR)/$(SO_NAME)"
	ln -sf $(SO_NAME) "$(DESTDIR)$(C_LIBDIR)/$(SO_LINK)"
	sed -e 's|@LIBDIR@|$(C_LIBDIR)|' -e 's|@INCLUDEDIR@|$(C_INCLUDEDIR)|' -e 's|@PREFIX@|$(C_PREFIX)|' \
	    -e 's|@VERSION@|$(C_VERSION)|' -e 's|@NATIVE_LIBRARIES@|$(LDLOADLIBS)|' -e 's| -lgcc_s||' \
	    c/uri_octets.pc.in > "$(DESTDIR)$(C_PKGCONFIGDIR)/uri_octets.pc"
	$(CHMOD) 644 "$(DESTDIR)$(C_PKGCONFIGDIR)/uri_octets.pc"
