const texts = ['', 'aaa', 'a-b-c', 'é€-€', '€-a'.slice(1)];
const replacements = ['', '[$&|$`|$\'|$$|$1|$<x>|$]', 7, (found, at, text) => `<${found}${at}${text.length}>`];
for (const text of texts) {
  for (const needle of ['', 'aa', '-', '€', 'x']) console.log(JSON.stringify(replacements.map(it => text.replaceAll(needle, it))));
}
console.log('a1b2'.replaceAll(/\d/g, '#') + 'a1'.replaceAll(1, 2));
