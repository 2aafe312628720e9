# Fetches and unpacks a source package of Debian's, as LIBRARIES/source/NAME.
TOP := $(abspath $(LIBRARIES))

# apt gets its own list of sources, which names the system's mirrors, and its own state. So it needs no root.
APT := apt-get -q -o Dir::Etc::sourcelist=$(TOP)/apt/sources.list -o Dir::Etc::sourceparts=/dev/null \
	-o Dir::State::lists=$(TOP)/apt/lists -o Dir::Cache=$(TOP)/apt -o APT::Sandbox::User=$(shell id -un)

$(TOP)/apt/sources.list:
	mkdir -p $(@D)/lists/partial
	apt-get indextargets --format 'deb-src $$(REPO_URI) $$(RELEASE) $$(COMPONENT)' 'Origin: Debian' | sort -u >$@
	@test -s $@ || { echo "apt knows no Debian mirror. Run 'apt-get update' as root, on Debian." >&2; exit 1; }
	$(APT) update

# The downloads stay in packages/, since libtcc's are handed on with karelc.
$(TOP)/source/%: | $(TOP)/apt/sources.list
	rm -rf $(TOP)/packages/$* $@.new
	mkdir -p $(TOP)/packages/$* $(@D)
	cd $(TOP)/packages/$* && $(APT) source --download-only $*
	dpkg-source --no-copy --no-check --extract $(TOP)/packages/$*/*.dsc $@.new
	mv $@.new $@

.DELETE_ON_ERROR:
