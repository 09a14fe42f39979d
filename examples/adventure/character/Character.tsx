<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Character" tilewidth="160" tileheight="280" tilecount="1" columns="0">
 <tile id="0">
  <image source="character-3.svg" width="160" height="280"/>
  <objectgroup id="2">
   <object id="1" type="collider" x="50" y="10" width="60" height="268"/>
  </objectgroup>
 </tile>
</tileset>
