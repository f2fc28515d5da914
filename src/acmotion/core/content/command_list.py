"""Every motion command in wire order, as name:class bits (docs/spec/motion-commands.csv)."""

from typing import Final

COMMAND_LIST: Final = """
Invalid:80 HoldRun:85 HoldSidestep:85 Ready:41 Stop:40 WalkForward:45 WalkBackwards:45 RunForward:44
Fallen:40 Interpolating:40 Hover:40 On:40 Off:40 TurnRight:65 TurnLeft:65 SideStepRight:65
SideStepLeft:65 Dead:40 Crouch:41 Sitting:41 Sleeping:41 Falling:40 Reload:40 Unload:40 Pickup:40
StoreInBackpack:40 Eat:40 Drink:40 Reading:40 JumpCharging:40 AimLevel:40 AimHigh15:40 AimHigh30:40
AimHigh45:40 AimHigh60:40 AimHigh75:40 AimHigh90:40 AimLow15:40 AimLow30:40 AimLow45:40 AimLow60:40
AimLow75:40 AimLow90:40 MagicBlast:40 MagicSelfHead:40 MagicSelfHeart:40 MagicBonus:40 MagicClap:40
MagicHarm:40 MagicHeal:40 MagicThrowMissile:40 MagicRecoilMissile:40 MagicPenalty:40
MagicTransfer:40 MagicVision:40 MagicEnchantItem:40 MagicPortal:40 MagicPray:40 StopTurning:20
Jump:25 HandCombat:80 NonCombat:80 SwordCombat:80 BowCombat:80 SwordShieldCombat:80
CrossbowCombat:80 UnusedCombat:80 SlingCombat:80 TwoHandedSwordCombat:80 TwoHandedStaffCombat:80
DualWieldCombat:80 ThrownWeaponCombat:80 Graze:80 Magic:80 Hop:10 Jumpup:10 Cheer:13 ChestBeat:10
TippedLeft:10 TippedRight:10 FallDown:10 Twitch1:10 Twitch2:10 Twitch3:10 Twitch4:10
StaggerBackward:10 StaggerForward:10 Sanctuary:10 ThrustMed:10 ThrustLow:10 ThrustHigh:10
SlashHigh:10 SlashMed:10 SlashLow:10 BackhandHigh:10 BackhandMed:10 BackhandLow:10 Shoot:10
AttackHigh1:10 AttackMed1:10 AttackLow1:10 AttackHigh2:10 AttackMed2:10 AttackLow2:10 AttackHigh3:10
AttackMed3:10 AttackLow3:10 HeadThrow:10 FistSlam:10 BreatheFlame:10 SpinAttack:10 MagicPowerUp01:10
MagicPowerUp02:10 MagicPowerUp03:10 MagicPowerUp04:10 MagicPowerUp05:10 MagicPowerUp06:10
MagicPowerUp07:10 MagicPowerUp08:10 MagicPowerUp09:10 MagicPowerUp10:10 ShakeFist:13 Beckon:13
BeSeeingYou:13 BlowKiss:13 BowDeep:13 ClapHands:13 Cry:13 Laugh:13 MimeEat:13 MimeDrink:13 Nod:13
Point:13 ShakeHead:13 Shrug:13 Wave:13 Akimbo:13 HeartyLaugh:13 Salute:13 ScratchHead:13
SmackHead:13 TapFoot:13 WaveHigh:13 WaveLow:13 YawnStretch:13 Cringe:13 Kneel:13 Plead:13 Shiver:13
Shoo:13 Slouch:13 Spit:13 Surrender:13 Woah:13 Winded:13 YMCA:12 EnterGame:10 ExitGame:10
OnCreation:10 OnDestruction:10 EnterPortal:10 ExitPortal:10 Cancel:08 UseSelected:09
AutosortSelected:09 DropSelected:09 GiveSelected:09 SplitSelected:09 ExamineSelected:09
CreateShortcutToSelected:08 PreviousCompassItem:09 NextCompassItem:09 ClosestCompassItem:09
PreviousSelection:09 LastAttacker:09 PreviousFellow:09 NextFellow:09 ToggleCombat:09 HighAttack:0D
MediumAttack:0D LowAttack:0D EnterChat:08 ToggleChat:08 SavePosition:08 OptionsPanel:09 ResetView:09
CameraLeftRotate:0D CameraRightRotate:0D CameraRaise:0D CameraLower:0D CameraCloser:0D
CameraFarther:0D FloorView:09 MouseLook:0C PreviousItem:09 NextItem:09 ClosestItem:09 ShiftView:0D
MapView:09 AutoRun:09 DecreasePowerSetting:09 IncreasePowerSetting:09 Pray:13 Mock:13 Teapot:13
SpecialAttack1:10 SpecialAttack2:10 SpecialAttack3:10 MissileAttack1:10 MissileAttack2:10
MissileAttack3:10 CastSpell:40 Flatulence:12 FirstPersonView:09 AllegiancePanel:09
FellowshipPanel:09 SpellbookPanel:09 SpellComponentsPanel:09 HousePanel:09 AttributesPanel:09
SkillsPanel:09 MapPanel:09 InventoryPanel:09 Demonet:12 UseMagicStaff:40 UseMagicWand:40 Blink:10
Bite:10 TwitchSubstate1:40 TwitchSubstate2:40 TwitchSubstate3:40 CaptureScreenshotToFile:09
BowNoAmmo:80 CrossBowNoAmmo:80 ShakeFistState:43 PrayState:43 BowDeepState:43 ClapHandsState:43
CrossArmsState:43 ShiverState:43 PointState:43 WaveState:43 AkimboState:43 SaluteState:43
ScratchHeadState:43 TapFootState:43 LeanState:43 KneelState:43 PleadState:43 ATOYOT:42
SlouchState:43 SurrenderState:43 WoahState:43 WindedState:43 AutoCreateShortcuts:09
AutoRepeatAttacks:09 AutoTarget:09 AdvancedCombatInterface:09 IgnoreAllegianceRequests:09
IgnoreFellowshipRequests:09 InvertMouseLook:09 LetPlayersGiveYouItems:09 AutoTrackCombatTargets:09
DisplayTooltips:09 AttemptToDeceivePlayers:09 RunAsDefaultMovement:09 StayInChatModeAfterSend:09
RightClickToMouseLook:09 VividTargetIndicator:09 SelectSelf:09 SkillHealSelf:10 SkillHealOther:10
MimeDrinkDuplicate1:10 MimeDrinkDuplicate2:10 NextMonster:09 PreviousMonster:09 ClosestMonster:09
NextPlayer:09 PreviousPlayer:09 ClosestPlayer:09 SnowAngelState:43 WarmHands:13 CurtseyState:43
AFKState:43 MeditateState:43 TradePanel:09 LogOut:10 DoubleSlashLow:10 DoubleSlashMed:10
DoubleSlashHigh:10 TripleSlashLow:10 TripleSlashMed:10 TripleSlashHigh:10 DoubleThrustLow:10
DoubleThrustMed:10 DoubleThrustHigh:10 TripleThrustLow:10 TripleThrustMed:10 TripleThrustHigh:10
MagicPowerUp01Purple:10 MagicPowerUp02Purple:10 MagicPowerUp03Purple:10 MagicPowerUp04Purple:10
MagicPowerUp05Purple:10 MagicPowerUp06Purple:10 MagicPowerUp07Purple:10 MagicPowerUp08Purple:10
MagicPowerUp09Purple:10 MagicPowerUp10Purple:10 Helper:13 Pickup5:40 Pickup10:40 Pickup15:40
Pickup20:40 HouseRecall:10 AtlatlCombat:80 ThrownShieldCombat:80 SitState:43 SitCrossleggedState:43
SitBackState:43 PointLeftState:43 PointRightState:43 TalktotheHandState:43 PointDownState:43
DrudgeDanceState:43 PossumState:43 ReadState:43 ThinkerState:43 HaveASeatState:43 AtEaseState:43
NudgeLeft:13 NudgeRight:13 PointLeft:13 PointRight:13 PointDown:13 Knock:13 ScanHorizon:13
DrudgeDance:13 HaveASeat:13 LifestoneRecall:10 CharacterOptionsPanel:09 SoundAndGraphicsPanel:09
HelpfulSpellsPanel:09 HarmfulSpellsPanel:09 CharacterInformationPanel:09 LinkStatusPanel:09
VitaePanel:09 ShareFellowshipXP:09 ShareFellowshipLoot:09 AcceptCorpseLooting:09
IgnoreTradeRequests:09 DisableWeather:09 DisableHouseEffect:09 SideBySideVitals:09
ShowRadarCoordinates:09 ShowSpellDurations:09 MuteOnLosingFocus:09 Fishing:10 MarketplaceRecall:10
EnterPKLite:10 AllegianceChat:09 AutomaticallyAcceptFellowshipRequests:09 Reply:09 MonarchReply:09
PatronReply:09 ToggleCraftingChanceOfSuccessDialog:09 UseClosestUnopenedCorpse:09
UseNextUnopenedCorpse:09 IssueSlashCommand:09 AllegianceHometownRecall:10 PKArenaRecall:10
OffhandSlashHigh:10 OffhandSlashMed:10 OffhandSlashLow:10 OffhandThrustHigh:10 OffhandThrustMed:10
OffhandThrustLow:10 OffhandDoubleSlashLow:10 OffhandDoubleSlashMed:10 OffhandDoubleSlashHigh:10
OffhandTripleSlashLow:10 OffhandTripleSlashMed:10 OffhandTripleSlashHigh:10
OffhandDoubleThrustLow:10 OffhandDoubleThrustMed:10 OffhandDoubleThrustHigh:10
OffhandTripleThrustLow:10 OffhandTripleThrustMed:10 OffhandTripleThrustHigh:10 OffhandKick:10
AttackHigh4:10 AttackMed4:10 AttackLow4:10 AttackHigh5:10 AttackMed5:10 AttackLow5:10 AttackHigh6:10
AttackMed6:10 AttackLow6:10 PunchFastHigh:10 PunchFastMed:10 PunchFastLow:10 PunchSlowHigh:10
PunchSlowMed:10 PunchSlowLow:10 OffhandPunchFastHigh:10 OffhandPunchFastMed:10
OffhandPunchFastLow:10 OffhandPunchSlowHigh:10 OffhandPunchSlowMed:10 OffhandPunchSlowLow:10
WoahDuplicate2:10
"""
