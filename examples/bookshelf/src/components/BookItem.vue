<script setup>
import { computed } from 'vue';

const props = defineProps({ book: { type: Object, required: true }, read: Boolean });
const link = computed(() => `/books/${props.book.id}`);
</script>

<template>
  <li :class="{ read }"><router-link :to="link">{{ book.title }}</router-link></li>
</template>

<style>
.read {
  opacity: 0.5;
}
</style>
