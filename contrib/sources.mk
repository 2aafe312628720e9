# Fetches and unpacks a source package of Debian's or Ubuntu's, as LIBRARIES/source/NAME.
TOP := $(abspath $(LIBRARIES))

# apt gets its own list of sources, which names the system's mirrors, and its own state. So it needs no root.
APT := apt-get -q -o Dir::Etc::sourcelist=$(TOP)/apt/sources.list -o Dir::Etc::sourceparts=/dev/null \
	-o Dir::State::lists=$(TOP)/apt/lists -o Dir::Cache=$(TOP)/apt -o APT::Sandbox::User=$(shell id -un)

$(TOP)/apt/sources.list:
	mkdir -p $(@D)/lists/partial
	apt-get indextargets --format '$$(ORIGIN) deb-src $$(REPO_URI) $$(RELEASE) $$(COMPONENT)' | \
		sed -En 's/^(Debian|Ubuntu) deb-src/deb-src/p' | sort -u >$@
	@test -s $@ || { echo "apt knows no mirror of Debian or Ubuntu. Run 'apt-get update' as root." >&2; exit 1; }
	$(APT) update

$(TOP)/source/%: | $(TOP)/apt/sources.list
	rm -rf $(TOP)/packages/$* $@.new
	mkdir -p $(TOP)/packages/$* $(@D)
	cd $(TOP)/packages/$* && $(APT) source --download-only $*
	dpkg-source --no-copy --no-check $(UNPACK) --extract $(TOP)/packages/$*/*.dsc $@.new
	mv $@.new $@
	rm -r $(TOP)/packages/$*

.DELETE_ON_ERROR:
