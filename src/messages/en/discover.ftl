discover-matches-nothing = matches no prompt file
discover-matches-nothing-help = Check the path, and `check.exclude` in the config.
discover-no-prompt-in = no prompt was found in this file, so nothing in it was checked
discover-no-prompt-help = If it holds one, set its `format` under `check.overrides` in the config. Otherwise leave it out.
discover-passed-over = Changed and not checked: { $files }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }. List prompts in `check.include`, and other files in `check.exclude`.
discover-unread-language = Prompts in a language that promptflow does not read were not checked: { $files }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }. Move them to prompt files, or list these in `check.exclude`.

discover-too-large = The file is over the limit of { $limit } MiB
discover-too-large-help = Split the file, or list it in `check.exclude`.
discover-binary = The file is binary, or UTF-16 without a BOM
discover-not-utf8 = The file is not UTF-8
discover-not-utf8-help = Save the file as UTF-8, or if it is no prompt, list it in `check.exclude`.
discover-empty = The file holds no text for the model
discover-empty-help = Restore its text or delete it. If it is meant to be empty, list it in `check.exclude`.
discover-lfs = The file is a Git LFS pointer, so its text cannot be checked
discover-lfs-help = Run `git lfs pull` first, or check out with `lfs: true`.
discover-unlisted = the folder cannot be listed: { $cause }
discover-unlisted-help = Check the folder's permissions.
discover-link-out = is a link that leads out of the project
discover-link-out-help = Put the file itself in the project, or name the place that the link leads to.
discover-no-version = holds no prompt
discover-no-version-help = Name two versions of a prompt file.
discover-judged-anyway = { $path } would be passed over, but this change gives it a critical finding. If it is no prompt, list it in `check.exclude`.
discover-no-longer-found = { $path } was checked as a prompt, and after this change it will not be. If it is still one, list it in `check.include`.
discover-outside = Changed outside the working directory, and checked only for new critical findings: { $files }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }. Run in the config's folder to check them in full.
discover-absent = is not in the checkout, or is a link to a file that is not, so it cannot be checked
discover-absent-help = Check the file out, or mend the link. If it is no prompt, list it in `check.exclude`.
