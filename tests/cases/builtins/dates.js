// Run with TZ=America/New_York.
const texts = ['2020', '2020-02', '2020-02-30', '2020-02-32', '2020-13-01', '2020-01-05T10:00', '2020-01-05T24:00:00Z', '2020-01-05T24:00:01Z',
  '2020-01-05T10', '2020-01-05T10:00:00.0123456789012Z', '2020-01-05T10:00:00+01', '2020-01-05t10:00z', '2020-01-05 10:00:00Z',
  '2020-01-05 10:00:00 +0530', '2020-01-05 10:00:00.5', '2020-01-05 ', '+012020-01-05', '-000001-01-01T00:00:00Z', '-000000-01-01', '+275760-09-14',
  '0020-01-05', '0001-01-01T00:00:00', 'Sun, 05 Jan 2020 10:00:00 GMT', 'Sun Jan 05 2020 10:00:00 GMT+0100 (CET (really))', 'January 5, 2020 3:04 PM',
  '12:30 am 5 Jan 20', '5 january 99 13:00 pm', 'Jan 2020', 'Jan 5', '5-Jan-2020', '2020.01.05', '1/5/49', '1/5/50', '13/5/2020', '2020/1/5 1:2:3 EST',
  '1/5/2020 10:00 UTC+1', '1/5/2020 10:00 -03:30', 'foo 1', 'foo1', '1 foo', '1', '0', '32', '99', '20200105', '1578218400000', '', 'null', 'Invalid Date',
  '2020年1月5日', '10:00', '2020-03-08T02:30', '2020-11-01T01:30', '1 2 3 4'];
for (const text of texts) console.log(`${text} -> ${new Date(text).toJSON()} ${Object.is(Date.parse(text), +new Date(text))}`);

const date = new Date(2020, 2, 7, 2, 30);
const steps = [date.setDate(8), date.setHours(1), date.setMinutes(90), date.setMonth(10, 1), date.setHours(1, 30), date.setFullYear(1800), date.setSeconds(NaN),
  date.setDate(1), date.setFullYear(2000)];
console.log(steps.join(' '));
console.log([new Date(2020, 0), new Date(2020, 6).toTimeString(), new Date(NaN), new Date(99, 0).getFullYear(), new Date(new Date(5)).getTime()].join('\n'));
class Day extends Date {}
console.log([new Day(0) instanceof Day, new Date().constructor === Date, typeof Date(), Date.length, Date.name, typeof Temporal].join());
try { new Date(NaN).toISOString(); } catch (error) { console.log(String(error)); }
