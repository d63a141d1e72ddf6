console.log(text('.unread'));
await click('a[href="/books/2"]');
await click('article button');
console.log(html('article'));
await click('header a');
