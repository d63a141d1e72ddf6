const show = (...values) => console.log(JSON.stringify(values));
for (const text of ['', ',', 'a,b,,é,', '你,a,,好']) {
  for (const needle of ['', ',', ',,', 'é', '好', '你,'.slice(1)]) {
    show(text.split(needle), text.split(needle, 2), text.split(needle, 0), text.includes(needle, 2), [-1, 2, 99, '3'].map((from) => text.indexOf(needle, from)));
  }
}
