"""Groups a verb's aspect forms under its infinitive.

Two marks make the aspects: one for an action that has begun (n- for m-, -in- or -um-), and a
repeated syllable for one that is not complete. Taking both off a form leaves its stem.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from filwordnet.lexicon.counts import Uses

Paradigm = tuple[str, list[str]]

_CONSONANT = r"(?:ng|[^aeiou-])"
# The syllable that repeats is the first, or the first after any of these.
_PREFIXES = re.compile(r"(?:ma[gmn]?|mang|mangag|i)?-?(?:k[ai]|pa[gmn]?|pang|si|i|-){0,4}")
_REPEAT = re.compile(rf"(?=({_CONSONANT}?)([aeiou])-?({_CONSONANT}?)[lrwy]??([aeiou]))")
_TWICE = re.compile(r"([aeiou])[^aeiou]{0,4}\1")
_MAG = re.compile("mag[^aeiou].{3}")
_BEFORE_ROOT = re.compile("^(?:mag(?:pa|ka)?-?|i)")
_I_PREFIX = re.compile("i.*[aeiou].*[aeiou]|i-")
_UM = re.compile(r"([^aeiou-]?)um-?(?=[aeiou])")
_IN = re.compile(r"(i?[^aeioun-]|)in-?(?=[aeiou])|(i?)ni-?")
# The endings let in loans of one syllable: nagse-send, nagre-reply.
_SYLLABLE = re.compile("[aeiou]|(?<![aeiou])y$|(?!ng)[^aeiou]{2}$")
_ROOT_IN_AN = re.compile(rf"(?!i){_CONSONANT}?[aeiou]{_CONSONANT}?an")
_LAST_VOWEL = re.compile(rf"(?<=[aeiou])({_CONSONANT})[aeiou](?={_CONSONANT}?$)")
# A form is a noun if more of its tokens than this stand where nouns do.
_NOUN_SHARE = 0.25


class Conjugator:
    def __init__(self, uses: Uses, excluded: Collection[str]) -> None:
        self._uses = uses
        self._forms = [
            form
            for form, use in uses.items()
            if use.tokens and len(form) > 4 and form not in excluded and not use.is_name
        ]
        self._repeated: dict[str, list[str]] = defaultdict(list)
        for form in self._forms:
            for plain in _without_repeat(form):
                self._repeated[plain].append(form)

    def links(self) -> dict[str, str]:
        """Each aspect form's headword. Of two verbs that claim a form, the commoner gets it."""
        claims: dict[str, tuple[int, str]] = {}
        for head, forms in (*self._um_verbs(), *self._ma_verbs(), *self._in_verbs()):
            tokens = self._tokens({head, *forms})
            for form in {head, *forms}:
                claims[form] = max(claims.get(form, (0, "")), (tokens, head))
        return {form: head for form, (_, head) in claims.items() if form != head}

    def _um_verbs(self) -> Iterator[Paradigm]:
        stems = {form: _UM.sub(r"\1", form, 1) for form in self._forms if _UM.match(form)}
        for stem, begun in self._by_stem(stems).items():
            infinitive = "um" + stem if stem[0] in "aeiou" else f"{stem[0]}um{stem[1:]}"
            if len(begun) > 1 or not self._is_other(infinitive):
                yield infinitive, begun + self._contemplated(stem, begun)

    def _ma_verbs(self) -> Iterator[Paradigm]:
        stems = {
            form: "m" + form[1:]
            for form in self._forms
            if form.startswith("na") and not form.startswith("napaka") and not self._is_noun(form)
        }
        for stem, begun in self._by_stem(stems).items():
            contemplated = self._contemplated(stem, [stem, *begun])
            if self._is_ma_infinitive(stem, begun, contemplated):
                yield stem, begun + contemplated
            else:
                yield self._commonest(begun), begun
        # Ma- and magka- also make adjectives, whose plural repeats a syllable. Mag- does not.
        for form in self._forms:
            if re.match("mag(?!ka)[^aeiou]", form) and not self._is_noun(form):
                yield form, self._contemplated(form, [form])

    def _is_ma_infinitive(self, word: str, begun: list[str], contemplated: list[str]) -> bool:
        if self._is_other(word):
            return False
        if _MAG.match(word):
            return True
        tokens, begun_tokens = self._uses[word].tokens, self._tokens(begun)
        degrees = self._tokens(["pinaka" + word, "napaka" + word[2:]])
        if degrees > tokens / 50 or tokens > 5 * begun_tokens:
            return False
        # Naka- and nakaka- also make states and adjectives, which have no infinitive.
        least = begun_tokens / (5 if word.startswith("maka") else 50)
        return tokens + self._tokens(contemplated) >= least

    def _in_verbs(self) -> Iterator[Paradigm]:
        stems = {
            form: (match[1] or match[2] or "") + form[match.end() :]
            for form in self._forms
            if (match := _IN.match(form)) and not self._is_noun(form)
        }
        for stem, begun in self._by_stem(stems).items():
            paradigms = {
                word: self._contemplated(word, [word, *begun]) for word in self._infinitives(stem)
            }
            evidence = {
                word: self._tokens(forms if self._is_other(word) else [word, *forms])
                for word, forms in paradigms.items()
            }
            best = max(evidence, key=evidence.__getitem__)
            if evidence[best] < self._tokens(begun) / 200:
                yield self._commonest(begun), begun
            else:
                forms = begun + paradigms[best]
                yield self._commonest(forms) if self._is_other(best) else best, forms

    def _infinitives(self, stem: str) -> list[str]:
        """An -in- form is of an -in, -an or i- verb. People drop the i-, and -in changes a root."""
        raised = re.sub(rf"o(?=o?{_CONSONANT}?$)", "u", re.sub("e$", "i", stem))
        options = [raised + "in", re.sub("(?<=[aeiou])d$", "r", raised) + "in", stem + "in"]
        if stem[-1] in "aeiou":
            options += [raised + "hin", raised + "nin"]
        if (short := _LAST_VOWEL.sub(r"\1", stem)) != stem:
            options.append(short + "hin" if short + "hin" in self._uses else short + "in")
        # Ibigin shows that the i of ibig is the root's own.
        has_prefix = _I_PREFIX.match(stem) and self._tokens(options) <= self._uses[stem].tokens / 50
        if has_prefix or (stem.endswith("an") and not _ROOT_IN_AN.fullmatch(stem)):
            options.append(stem)
        return list(dict.fromkeys([*options, "i" + stem, "i-" + stem]))

    def _by_stem(self, stems: Mapping[str, str]) -> dict[str, list[str]]:
        """Groups forms by their stem, less a repeated syllable that is not the root's own."""
        tokens: dict[str, int] = defaultdict(int)
        repeated_tokens: dict[str, int] = defaultdict(int)
        shorter = {stem: _without_repeat(stem) for stem in stems.values()}
        for form, stem in stems.items():
            tokens[stem] += self._uses[form].tokens
            for plain in shorter[stem]:
                repeated_tokens[plain] += self._uses[form].tokens
        groups = defaultdict(list)
        for form, stem in stems.items():
            known = [
                plain for plain in shorter[stem] if plain in tokens or self._is_plain(plain, stem)
            ]
            plain = max(known, key=lambda plain: tokens.get(plain, 0), default=stem)
            # Nagbababala shows that nagbabala has no repeat.
            if repeated_tokens[stem] > tokens.get(plain, 0) or self._has_ka_root(stem):
                plain = stem
            if len(_SYLLABLE.findall(plain)) > 1:
                groups[plain].append(form)
        return groups

    def _has_ka_root(self, stem: str) -> bool:
        """Nakakabit is naka- and kabit."""
        if not stem.startswith("makaka"):
            return False
        root = stem.removeprefix("maka")
        has_root = self._uses[root].tokens > 2 * self._uses[root[2:]].tokens
        return has_root and self._uses["na" + root].tokens < self._uses["naka" + root].tokens

    def _is_plain(self, plain: str, stem: str) -> bool:
        if plain in self._uses or _BEFORE_ROOT.sub("", plain) in self._uses:
            return True
        # After mag-, a repeat marks aspect unless the corpus has a root with it (babala).
        return bool(_MAG.match(stem)) and stem[3:].lstrip("-") not in self._uses

    def _contemplated(self, stem: str, others: list[str]) -> list[str]:
        """One that is far commoner than the rest of its verb is another word."""
        most = 5 * self._tokens(others)
        return [
            form
            for form in self._repeated.get(stem, ())
            if not self._is_noun(form) and self._uses[form].tokens <= most
        ]

    def _is_other(self, word: str) -> bool:
        return self._is_noun(word) or self._uses[word].is_name

    def _is_noun(self, form: str) -> bool:
        use = self._uses[form]
        return use.as_noun > _NOUN_SHARE * (use.tokens + 2)

    def _tokens(self, forms: Iterable[str]) -> int:
        return sum(self._uses[form].tokens for form in forms)

    def _commonest(self, forms: list[str]) -> str:
        return max(forms, key=lambda form: self._uses[form].tokens)


def _without_repeat(form: str) -> list[str]:
    """What the form would be if a syllable after its prefixes were a repeat."""
    found: list[str] = []
    if not _TWICE.search(form):
        return found
    # The first syllable of mamatay is a prefix; that of mamahalin, a repeat.
    skip = form.startswith("mama") and not form.endswith(("in", "han"))
    for match in _REPEAT.finditer(form, int(skip)):
        onset, vowel, next_onset, next_vowel = match.groups()
        same_onset = onset == next_onset or (onset, next_onset) == ("d", "r")
        if same_onset and vowel == next_vowel and _PREFIXES.fullmatch(form, 0, match.start()):
            rest = form[match.end(3) :]
            if len(_SYLLABLE.findall(rest)) > 1:
                found.append(form[: match.start()] + onset + rest)
    return found
