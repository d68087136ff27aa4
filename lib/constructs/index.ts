export { synthEstate } from './estate-stack';
