# Installing, and the archive and Debian package. docs/install.md describes them.

.PHONY: install uninstall dist test-install

PREFIX = /usr/local
DIST = $(BUILD)/dist
INSTALLED = $(DESTDIR)$(PREFIX)

runtime: $(LIB)/gosub_gdb.py

$(LIB)/gosub_gdb.py: runtime/gosub_gdb.py
	@install -D -m 644 $< $@

# Only an installation for this very machine keeps the record of where its Go is.
install: compiler runtime
	@packaging/install.sh $(BUILD) '$(INSTALLED)' $(if $(DESTDIR),,$(wildcard $(GOROOT_RECORD)))

uninstall:
	@packaging/uninstall.sh '$(INSTALLED)'

dist: compiler runtime
	@packaging/dist.sh $(BUILD) $(DIST)

test-install: dist
	@packaging/test.sh $(DIST) "$$($(GOSUB) env GOROOT)"
