# make vsix. The extension is built in a copy, so that npm's files stay out of the tree.
VSIX_TREE = $(BUILD)/vscode
VSIX = $(BUILD)/karelc-$(VERSION).vsix

$(VSIX_TREE)/node_modules/.package-lock.json: $(addprefix contrib/vscode/,package.json package-lock.json .npmrc)
	@command -v npm >/dev/null || sh contrib/packages.sh install vscode
	@mkdir -p $(VSIX_TREE)
	cp $^ $(VSIX_TREE)
	cd $(VSIX_TREE) && npm ci --loglevel=error

# The bundle holds the packages that are not for development, so their licences go with it.
$(VSIX): $(VSIX_TREE)/node_modules/.package-lock.json $(shell find contrib/vscode -type f) LICENSE
	cp -R contrib/vscode/. LICENSE $(VSIX_TREE)
	cd $(VSIX_TREE) && npm run --silent check && npm run --silent bundle
	cd $(VSIX_TREE) && for package in $$(npm ls --omit=dev --all --parseable | sed -n 's|.*/vscode/node_modules/||p'); do \
		printf '\n== %s ==\n\n' $$package; cat node_modules/$$package/L[Ii]*[Ee]*; done >NOTICES.txt
	cd $(VSIX_TREE) && npx --no vsce package $(VERSION) --no-update-package-json --no-dependencies \
		--allow-missing-repository --out "$(abspath $@)"

vsix: $(VSIX)

.PHONY: vsix
