# make install, make uninstall, make deb, make dist and make vsix.
PREFIX ?= /usr/local
LIB_FOLDER ?= lib

# The packages that are linked or embedded into karelc, and so into the executables that it builds (all but zlib).
BUNDLED := libutf8proc-dev libjansson-dev libstb-dev libgif-dev zlib1g-dev fonts-dejavu-core

# Each is FILE:PLACE, with the place under the prefix.
INSTALLED = $(BUILD)/karelc:bin/karelc $(BUILD)/libkarel.a:$(LIB_FOLDER)/libkarel.a \
	$(BUILD)/karel.pc:$(LIB_FOLDER)/pkgconfig/karel.pc \
	contrib/karelc.1:share/man/man1/karelc.1 contrib/karelc.bash:share/bash-completion/completions/karelc \
	contrib/linux/karelc.desktop:share/applications/karelc.desktop contrib/linux/karelc.xml:share/mime/packages/karelc.xml \
	contrib/linux/karelc.png:share/icons/hicolor/256x256/apps/karelc.png \
	$(foreach file,$(wildcard include/*.h),$(file):$(file)) \
	$(foreach file,README.md LICENSE $(wildcard docs/*),$(file):share/doc/karelc/$(file)) \
	$(foreach file,$(shell find examples -type f),$(file):share/karelc/$(file)) \
	$(foreach file,$(shell find contrib/vim -type f),$(file):share/karelc/$(file:contrib/%=editors/%)) \
	$(LIBTCC_SOURCE)/COPYING:share/doc/karelc/licences/libtcc $(LIBZIP_SOURCE)/LICENSE:share/doc/karelc/licences/libzip \
	$(foreach name,$(BUNDLED),$(addsuffix :share/doc/karelc/licences/$(name),$(wildcard /usr/share/doc/$(name)/copyright)))

install: all libzip-source
	@sed 's|@PREFIX@|$(PREFIX)|; s|@LIB@|$(LIB_FOLDER)|; s|@VERSION@|$(VERSION)|' contrib/karel.pc.in > $(BUILD)/karel.pc
	@for pair in $(INSTALLED); do \
		install -D -m $$([ $${pair#*:} = bin/karelc ] && echo 755 || echo 644) $${pair%%:*} "$(DESTDIR)$(PREFIX)/$${pair#*:}" || exit; \
	done
	@rm $(BUILD)/karel.pc
	@echo "Installed in $(DESTDIR)$(PREFIX)"

uninstall:
	@for pair in $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done
	@find "$(DESTDIR)$(PREFIX)/share/karelc" "$(DESTDIR)$(PREFIX)/share/doc/karelc" -type d -empty -delete 2>/dev/null || true

# The package is built from a copy, since its tools want debian/ at the top and write beside the tree.
DEB_TREE = $(BUILD)/deb/karelc-$(VERSION)
deb:
	@sh contrib/packages.sh install build deb
	@$(MAKE) libtcc-source libzip-source
	rm -rf $(BUILD)/deb
	mkdir -p $(DEB_TREE)
	cp -R Makefile LICENSE *.md tools compiler runtime include examples docs contrib tests contrib/debian $(DEB_TREE)
	sed -i "s/@BUILD_PACKAGES@/$$(sh contrib/packages.sh list build | sed 's/ /, /g')/; \
		s/@BUNDLED@/tcc (= 0.9.27+git20200814.62c30a4a-1), $$(dpkg-query -W -f '$${source:Package} (= $${source:Version}), ' $(BUNDLED))/; \
		s/@VERSION@/$(VERSION)/; s/@DATE@/$$(date -R)/" $(DEB_TREE)/debian/control $(DEB_TREE)/debian/changelog
	cd $(DEB_TREE) && env -u MAKEFLAGS -u BUILD -u LIBZIP dpkg-buildpackage --build=binary --no-sign

dist: all libzip-source
	sh contrib/linux/dist.sh $(BUILD) $(VERSION) $(BUNDLED)

include contrib/vscode/vscode.mk

.PHONY: install uninstall deb dist
