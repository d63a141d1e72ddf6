<template>
  <ul>
    <BookItem v-for="book in $store.state.books" :key="book.id" :book="book" :read="$store.state.read.includes(book.id)" />
  </ul>
</template>

<script>
import BookItem from '@/components/BookItem.vue';

export default { components: { BookItem } };
</script>
