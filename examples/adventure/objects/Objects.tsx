<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Objects" tilewidth="260" tileheight="520" tilecount="7" columns="0">
 <tile id="0">
  <image source="car.svg" width="260" height="345"/>
 </tile>
 <tile id="1">
  <image source="drain.svg" width="150" height="44"/>
 </tile>
 <tile id="2">
  <image source="twine.svg" width="70" height="130"/>
 </tile>
 <tile id="3">
  <image source="door.svg" width="110" height="190"/>
 </tile>
 <tile id="4">
  <image source="winch.svg" width="240" height="260"/>
 </tile>
 <tile id="5">
  <image source="sign.svg" width="150" height="220"/>
 </tile>
 <tile id="6">
  <image source="lamp.svg" width="90" height="520"/>
 </tile>
</tileset>
