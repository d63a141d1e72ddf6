import { mount } from '@vue/test-utils';

test('file INDEX', () => {
  expect(mount({ template: '<p>{{ INDEX }}</p>' }).text()).toBe('INDEX');
});
